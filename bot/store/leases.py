"""Who does what, among workers. A lease lapses soon after its holder stops renewing it.

Nothing here waits for Redis: a lease that is renewed late is no lease.
"""

from math import inf
from secrets import token_hex
from typing import NamedTuple

from bot.store import homes, keys
from bot.store.connection import Connection, Script

SECONDS = 5
TIMERS_A_TICK = 200

_ROLL_CALL = Script(f"""
local workers, listener, heard = unpack(KEYS)
local me, caught_up, clock, longest_gap, yields = unpack(ARGV)
local now = tonumber(redis.call('TIME')[1])
redis.call('ZADD', workers, now, me)
redis.call('ZREMRANGEBYSCORE', workers, '-inf', now - {SECONDS})
redis.call('EXPIRE', workers, {SECONDS})
local holder = redis.call('HGET', listener, 'worker')
if yields ~= '' then
  if holder == me then redis.call('DEL', listener) end
  holder = nil
elseif not holder or holder == me then
  redis.call('HSET', listener, 'worker', me, 'caught_up', holder and caught_up or 0)
  redis.call('EXPIRE', listener, {SECONDS})
end
if holder == me and caught_up == '1' and longest_gap ~= '' then
  if clock - (redis.call('HGET', heard, 'at') or clock) > tonumber(longest_gap) then
    redis.call('HSET', heard, 'gap', clock)
  end
  redis.call('HSET', heard, 'at', clock)
end
return {{redis.call('ZCARD', workers), redis.call('HGET', heard, 'gap') or '0',
        unpack(redis.call('HMGET', listener, 'worker', 'caught_up'))}}
""")

_HOLD = Script(f"""
local lease, due, mail, parked, swept, stale = unpack(KEYS)
local me, now, gap = unpack(ARGV)
local holder = redis.call('GET', lease)
if holder and holder ~= me then return false end
if redis.call('PTTL', lease) < {SECONDS * 1000 - 900} then
  redis.call('SET', lease, me, 'EX', {SECONDS})
end
for _, name in ipairs(redis.call('ZRANGE', parked, '-inf', now, 'BYSCORE')) do
  redis.call('SADD', mail, name)
  redis.call('ZREM', parked, name)
end
-- A table that has gone back in time is rung once, for its new card.
for _, name in ipairs(redis.call('ZRANGE', stale, 0, 0, 'BYSCORE')) do
  redis.call('ZADD', due, 0, name)
  redis.call('ZADD', stale, 1, name)
end
-- After a gap every table with a timer falls due at once, to tell those whom it awaits.
if tonumber(gap) > tonumber(redis.call('GET', swept) or 0) then
  redis.call('ZUNIONSTORE', due, 1, due, 'WEIGHTS', 0)
  redis.call('SET', swept, gap)
end
return {{redis.call('PTTL', lease), redis.call('ZCOUNT', due, '-inf', now),
         redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, {TIMERS_A_TICK}),
         redis.call('SRANDMEMBER', mail, 1000)}}
""")

_RELEASE = Script("if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end")

_LEAVE = Script("""
redis.call('ZREM', KEYS[1], ARGV[1])
if redis.call('HGET', KEYS[2], 'worker') == ARGV[1] then redis.call('DEL', KEYS[2]) end
""")


class RollCall(NamedTuple):
    workers: int
    i_listen: bool
    # Whether the listener has read all that was said while no one was listening.
    caught_up: bool
    # When the latest gap ended that was long enough for the platform to have dropped taps.
    gap_ended: float = 0


class Work(NamedTuple):
    seconds_left: float
    overdue: int
    due: list[str]
    with_mail: list[str]


class Leases:
    def __init__(self, redis: Connection, platform: str) -> None:
        self.redis, self.platform = redis, platform
        self.me = token_hex(8)
        # Whether the latest vote was split, so that this worker gives up its part of it.
        self._yields = False

    async def roll_call(
        self, caught_up: bool, now: float = 0, longest_gap: float = inf
    ) -> RollCall:
        """The listener is whoever has the lease in most of the homes."""
        gap = longest_gap if longest_gap < inf else ""
        args = self.me, int(caught_up), now, gap, "yes" * self._yields
        answers = await homes.ask(
            self.redis, lambda shard: self.redis.run_once(_ROLL_CALL, self._crew(shard), *args)
        )
        workers, gaps, listeners, states = zip(*answers.given, strict=True)
        chosen = next((w for w in listeners if w and listeners.count(w) >= answers.majority), None)
        mine = self.me.encode()
        self._yields = mine in listeners and chosen != mine
        is_up = chosen is not None and (chosen, b"1") in zip(listeners, states, strict=True)
        # A home that was down has missed calls that the others heard.
        gap_ended = sorted(map(float, gaps))[-answers.majority]
        return RollCall(max(workers), chosen == mine, is_up, gap_ended)

    async def hold(self, shard: int, now: float, gap_ended: float = 0) -> Work | None:
        kinds = "lease", "due", "mail", "parked", "swept", "stale"
        where = [keys.in_shard(shard, kind, self.platform) for kind in kinds]
        if answer := await self.redis.run_once(_HOLD, where, self.me, now, gap_ended):
            due, with_mail = ([table.decode() for table in tables] for tables in answer[2:])
            return Work(answer[0] / 1000, answer[1], due, with_mail)
        return None

    async def release(self, shard: int) -> None:
        await self.redis.run_once(_RELEASE, [keys.in_shard(shard, "lease", self.platform)], self.me)

    async def leave(self) -> None:
        await homes.ask(
            self.redis, lambda shard: self.redis.run_once(_LEAVE, self._crew(shard), self.me)
        )

    def _crew(self, shard: int) -> list[str]:
        return [keys.in_shard(shard, k, self.platform) for k in ("workers", "listener", "heard")]
