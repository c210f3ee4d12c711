"""A primary and its replica behind one address, as a managed service has them."""

import asyncio
from contextlib import suppress
from pathlib import Path

from tests.support.servers import Redis, free_port, until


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

    @property
    def nodes(self):
        return [self.primary]

    async def hand_over(self):
        """As planned. Open connections still lead to the old primary, which is now read-only."""
        self.primary.client.execute_command("FAILOVER")
        await until(lambda: self.replica.client.info("replication")["role"] == "master")
        self.primary, self.replica = self.replica, self.primary
        await self._in_step()

    async def fail_over(self):
        """The primary dies, and comes back as the replica."""
        self.primary.kill()
        self.replica.client.execute_command("REPLICAOF", "NO", "ONE")
        self.primary, self.replica = self.replica, self.primary
        await asyncio.to_thread(self.replica.start)
        await self._follow()

    async def restart_the_primary(self):
        self.primary.kill()
        await asyncio.to_thread(self.primary.start)
        await self._in_step()

    async def _follow(self):
        self.replica.client.execute_command("REPLICAOF", "127.0.0.1", self.primary.port)
        await self._in_step()

    async def _in_step(self):
        primary, replica = self.primary.client, self.replica.client
        await until(lambda: replica.info("replication").get("master_link_status") == "up")
        await until(lambda: primary.info("replication").get("slave0", {}).get("state") == "online")

    async def _let_in(self, reader, writer):
        with suppress(OSError):
            answers, onward = await asyncio.open_connection("127.0.0.1", self.primary.port)
            self._writers += [writer, onward]
            await asyncio.gather(_pipe(reader, onward), _pipe(answers, writer))
        writer.close()


async def _pipe(reader, writer):
    with suppress(OSError):
        while chunk := await reader.read(65536):
            writer.write(chunk)
    writer.close()
