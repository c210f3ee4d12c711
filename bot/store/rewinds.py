"""Tables that have gone back in time, by a restore or because the server lost writes.

Each is marked as stale, and takes no input until it has been given a true card. A loss shows in
the shard's count of commits, which is then lower than one that this process has been told.
"""

import asyncio
import logging
from contextlib import suppress

from bot.store import keys
from bot.store.connection import Away, Connection, Script

log = logging.getLogger(__name__)

# The count then leaps ahead of what any worker was told, so that only one of them reports it.
_OWN_UP = Script("""#!lua
local reached = tonumber(ARGV[1])
local lost = reached - (redis.call('GET', KEYS[1]) or 0)
if lost <= 0 then return 0 end
for i = 2, #KEYS do redis.call('ZADD', KEYS[i], 0, ARGV[i]) end
redis.call('SET', KEYS[1], string.format('%d', reached + 1000000))
return 1
""")


async def mark(redis: Connection, table: str) -> None:
    await redis.ask("ZADD", keys.shared("stale", table), 0, table)


async def look(redis: Connection) -> None:
    """A commit would find out too, but a table may be waiting for its card."""

    async def at(shard: int) -> None:
        with suppress(Away):
            reached = redis.reached[shard]
            if int(await redis.ask_once("GET", keys.in_shard(shard, "commits", "")) or 0) < reached:
                await own_up(redis, shard)

    await asyncio.gather(*map(at, range(keys.SHARDS)))


async def own_up(redis: Connection, shard: int) -> None:
    """There is no telling which of the shard's tables lost something, so all are marked."""
    tables = await redis.names(shard, "table")
    where = [keys.in_shard(shard, "commits", ""), *(keys.shared("stale", t) for t in tables)]
    if await redis.run(_OWN_UP, where, redis.reached[shard], *tables):
        log.error(
            "The store has lost writes in shard %d: it was flushed, restored, or failed over to a "
            "replica that was behind. Any fight among its %d tables gets a new card.",
            *(shard, len(tables)),
        )
