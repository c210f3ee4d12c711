"""Waiting until a write is on the disk and the replicas of a server that answers sooner than that.

WAIT and WAITAOF speak only of their own connection's writes, so they follow the write in one
pipeline. If the connection breaks between the two, the write is made again.
"""

from functools import partial
from typing import Any

from redis import exceptions as errors
from redis.asyncio import Redis, RedisCluster

from bot.store import keys
from bot.store.batching import Batcher, Command, in_one_go
from bot.store.nodes import Node

# For each of the two waits. Under `everysec`, Redis allows a sync two seconds.
BOUND_MS = 2500
# Batches that may wait at once. With one, a move would first sit out the wait before its own.
_LANES = 8

BEHIND = (
    "A replica of Redis is not confirming writes, so a failover would lose the latest moves. Mend "
    "it, or take it away. Play goes on."
)
UNSYNCED = (
    "Redis is not confirming that writes are on its disk, so a power cut would lose the latest "
    "moves. Check the disk, and that WAITAOF is allowed. Play goes on."
)


class Confirmer:
    def __init__(self, client: Redis | RedisCluster) -> None:
        self.client = client
        # By their names in a Cluster; a single server's is empty.
        self.nodes: dict[str, Node] = {}
        self._some_wait = False
        # By lane. While there is one, no move waits there.
        self.risks: dict[int, str] = {}
        self._batchers = [Batcher(partial(self._send, n), _LANES) for n in range(keys.SHARDS)]

    def learn(self, nodes: dict[str, Node]) -> None:
        self.nodes = nodes
        self._some_wait = any(node.syncs_later or node.replicas for node in nodes.values())

    def batcher_for(self, shard: int) -> Batcher | None:
        """None if there is nothing to wait for, or no use in waiting."""
        if not self._some_wait:
            return None
        lane = 0 if isinstance(self.client, Redis) else shard
        return self._batchers[lane] if self._waits(lane) and lane not in self.risks else None

    async def try_again(self, lane: int) -> None:
        await self._send(lane, [])

    async def _send(self, lane: int, commands: list[Command]) -> list[Any]:
        # A write of its own, since a command that is being repeated may find nothing left to do.
        write, waits = ("SET", _probe(lane), 1, "PX", 1), self._waits(lane)
        answers = await in_one_go(self.client, [*commands, write, *waits], **self._where(lane))
        written, *confirmed = answers[len(commands) :]
        if isinstance(written, Exception):
            raise written
        risk = ""
        for (name, wanted, *_), answer in zip(waits, confirmed, strict=True):
            if isinstance(answer, Exception):
                if not isinstance(answer, errors.ResponseError) or "UNBLOCKED" in str(answer):
                    raise errors.ConnectionError from answer
                answer = 0
            if (answer[0] if isinstance(answer, list) else answer) < wanted:
                risk = BEHIND if name == "WAIT" else UNSYNCED
        if risk:
            self.risks[lane] = risk
        else:
            self.risks.pop(lane, None)
        return answers[: len(commands)]

    def _waits(self, lane: int) -> list[Command]:
        target = self._where(lane).get("target_nodes")
        node, waits = self.nodes.get(target.name if target else ""), list[Command]()
        if node and node.syncs_later:
            waits.append(("WAITAOF", 1, 0, BOUND_MS))
        if node and node.replicas:
            # All of them: any may be the one that is promoted.
            waits.append(("WAIT", node.replicas, BOUND_MS))
        return waits

    def _where(self, lane: int) -> dict[str, Any]:
        if isinstance(self.client, Redis):
            return {}
        return {"target_nodes": self.client.get_node_from_key(_probe(lane))}


def _probe(shard: int) -> str:
    return keys.in_shard(shard, "probe", "")
