"""Real servers that fail over: a pair behind one address, and a Cluster with a replica."""

import asyncio
from contextlib import suppress
from pathlib import Path

from redis import ResponseError

from tests.support.servers import Cluster, Redis, free_port, until, wait_for


class Pair:
    def __init__(self, folder, *flags):
        flags = "--repl-diskless-sync-delay", "0", *flags
        self.primary, self.replica = (Redis(Path(folder, name), *flags) for name in "ab")
        self.port, self._writers = free_port(), []
        self.url = f"redis://127.0.0.1:{self.port}/0"

    async def __aenter__(self):
        self.primary.start()
        self.replica.start()
        await self._follow()
        self._door = await asyncio.start_server(self._let_in, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self._door.close()
        for writer in self._writers:
            writer.transport.abort()
        self.primary.kill()
        self.replica.kill()

    async def hand_over(self):
        """As planned. Open connections still lead to the old primary, which is now read-only."""
        self.primary.client.execute_command("FAILOVER")
        await until(lambda: self.replica.client.info("replication")["role"] == "master")
        self.primary, self.replica = self.replica, self.primary
        await in_step(self)

    async def fail_over(self):
        """The primary dies, and comes back as the replica."""
        self.primary.kill()
        self.replica.client.execute_command("REPLICAOF", "NO", "ONE")
        self.primary, self.replica = self.replica, self.primary
        await asyncio.to_thread(self.replica.start)
        await self._follow()

    async def crash(self, random):
        await _crash(self.primary, random)

    async def _follow(self):
        self.replica.client.execute_command("REPLICAOF", "127.0.0.1", self.primary.port)
        await in_step(self)

    async def _let_in(self, reader, writer):
        with suppress(OSError):
            answers, onward = await asyncio.open_connection("127.0.0.1", self.primary.port)
            self._writers += [writer, onward]
            await asyncio.gather(_pipe(reader, onward), _pipe(answers, writer))
        writer.close()


class ClusterWithAReplica:
    """Of its last node, which has shard 0."""

    def __init__(self, folder):
        flags = "--repl-diskless-sync-delay", "0"
        self.cluster = Cluster(folder, *flags)
        self.url, self.primary = self.cluster.url, self.cluster.nodes[-1]
        clustered = "--cluster-enabled", "yes", "--cluster-require-full-coverage", "no"
        bus = "--cluster-port", str(free_port())
        self.replica = Redis(Path(folder, "replica"), *flags, *clustered, *bus)
        self._all = [*self.cluster.nodes, self.replica]

    async def __aenter__(self):
        self.cluster.start()
        ask = self.replica.start().client.execute_command
        ask("CLUSTER", "MEET", "127.0.0.1", self.primary.port, self.cluster.buses[-1])
        id = self.primary.client.execute_command("CLUSTER", "MYID")
        wait_for(lambda: ask("CLUSTER", "REPLICATE", id), "the replica to know its primary")
        await in_step(self)
        return self

    async def __aexit__(self, *_):
        for node in self._all:
            node.kill()

    async def hand_over(self):
        await self._promote()
        await in_step(self)

    async def fail_over(self):
        self.primary.kill()
        await self._promote("FORCE")
        await asyncio.to_thread(self.replica.start)
        await in_step(self)

    async def crash(self, random):
        await _crash(random.choice(self._all), random)

    async def _promote(self, *how):
        client = self.replica.client
        while client.info("replication")["role"] != "master":
            with suppress(ResponseError):
                client.execute_command("CLUSTER", "FAILOVER", *how)
            await asyncio.sleep(1)
        self.primary, self.replica = self.replica, self.primary


async def in_step(servers):
    primary, replica = servers.primary.client, servers.replica.client
    await until(lambda: replica.info("replication").get("master_link_status") == "up")
    await until(lambda: primary.info("replication").get("slave0", {}).get("state") == "online")


async def _crash(node, random):
    node.kill()
    await asyncio.sleep(random.uniform(0, 1))
    await asyncio.to_thread(node.start)


async def _pipe(reader, writer):
    with suppress(OSError):
        while chunk := await reader.read(65536):
            writer.write(chunk)
    writer.close()
