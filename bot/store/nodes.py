"""One primary server, as it describes itself."""

from typing import Any, NamedTuple

from redis import exceptions as errors
from redis.asyncio import Redis, RedisCluster

_SETTINGS = "appendfsync", "no-appendfsync-on-rewrite", "cluster-require-full-coverage"


class Node(NamedTuple):
    info: dict[str, Any]
    # Empty where CONFIG is forbidden, as on most managed servers. INFO tells the worst anyway.
    settings: dict[Any, Any]

    @property
    def keeps_a_log(self) -> bool:
        return bool(self.info.get("aof_enabled"))

    @property
    def syncs_first(self) -> bool:
        """Whether every write is on disk before it is answered."""
        how = self.settings.get("appendfsync"), self.settings.get("no-appendfsync-on-rewrite")
        return self.keeps_a_log and how == ("always", "no")

    @property
    def tells_of_syncs(self) -> bool:
        """Whether it has WAITAOF."""
        return [*map(int, str(self.info["redis_version"]).split(".")[:2])] >= [7, 2]

    @property
    def syncs_later(self) -> bool:
        """Whether a write may be answered first, and can be waited for."""
        in_time = self.settings.get("appendfsync") != "no"
        return self.keeps_a_log and not self.syncs_first and self.tells_of_syncs and in_time

    @property
    def replicas(self) -> int:
        listed = (self.info.get(f"slave{n}") for n in range(self.info.get("connected_slaves", 0)))
        return sum(1 for replica in listed if replica and replica.get("state") == "online")

    @property
    def stops_with_any_other(self) -> bool:
        in_a_cluster = bool(self.info.get("cluster_enabled"))
        return in_a_cluster and self.settings.get("cluster-require-full-coverage") == "yes"

    @property
    def evicts(self) -> bool:
        """Whether, when full, it deletes keys that have no expiry."""
        policy = self.info.get("maxmemory_policy", "")
        return bool(self.info.get("maxmemory") and policy.startswith("allkeys"))


async def describe(client: Redis | RedisCluster, **where: Any) -> Node:
    info = await client.info(**where)
    try:
        return Node(info, await client.config_get(*_SETTINGS, **where))
    except errors.ResponseError:
        return Node(info, {})
