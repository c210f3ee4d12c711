"""What belongs to no one table, and so must outlast any one node of a Cluster.

It is kept in three shards, of which two must answer. A single server needs only the one.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from redis.asyncio import RedisCluster

from bot.store import keys
from bot.store.connection import Away, Connection

# Their slots are in different thirds, and so on different nodes of an evenly split Cluster.
_IN_A_CLUSTER = (0, 1, 3)
# How long the last is waited for, once enough have answered.
_GRACE = 0.3


class Answers(NamedTuple):
    given: list[Any]
    missing: int

    @property
    def majority(self) -> int:
        return (len(self.given) + self.missing) // 2 + 1

    def may_be_held(self, by: int) -> bool:
        """Whether what this many have could have been written to a majority."""
        return by + self.missing >= self.majority


def hang_on_one_node(redis: Connection) -> list[int]:
    """Their slots, if one node's death would leave too few."""
    if not isinstance(client := redis.client, RedisCluster):
        return []
    there = [keys.in_shard(shard, "probe", "") for shard in _IN_A_CLUSTER]
    nodes = {node.name for key in there if (node := client.get_node_from_key(key))}
    return sorted(map(client.keyslot, there)) if len(nodes) < len(there) else []


async def ask(redis: Connection, each: Callable[[int], Awaitable[Any]]) -> Answers:
    """Raises `Away` if too few answer."""
    if not redis.is_a_cluster:
        return Answers([await each(0)], 0)
    tasks = [asyncio.ensure_future(each(shard)) for shard in _IN_A_CLUSTER]
    pending, given = set(tasks), list[Any]()
    try:
        while pending:
            enough = 2 * len(given) > len(tasks)
            done, pending = await asyncio.wait(
                pending, timeout=_GRACE if enough else None, return_when=asyncio.FIRST_COMPLETED
            )
            if not done:
                break
            given += [task.result() for task in done if not isinstance(task.exception(), Away)]
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    if 2 * len(given) <= len(tasks):
        raise Away("too few nodes")
    return Answers(given, len(tasks) - len(given))
