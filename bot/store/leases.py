"""Who does what, among workers. A lease lapses soon after its holder stops renewing it.

Nothing here waits for Redis: a lease that is renewed late is no lease.
"""

from secrets import token_hex
from typing import NamedTuple

from bot.store import keys
from bot.store.connection import Connection, Script

SECONDS = 5
TIMERS_A_TICK = 200

_ROLL_CALL = Script(f"""
local workers, listener = unpack(KEYS)
local me, caught_up = unpack(ARGV)
local now = tonumber(redis.call('TIME')[1])
redis.call('ZADD', workers, now, me)
redis.call('ZREMRANGEBYSCORE', workers, '-inf', now - {SECONDS})
redis.call('EXPIRE', workers, {SECONDS})
local holder = redis.call('HGET', listener, 'worker')
if not holder or holder == me then
  redis.call('HSET', listener, 'worker', me, 'caught_up', holder and caught_up or 0)
  redis.call('EXPIRE', listener, {SECONDS})
end
return {{redis.call('ZCARD', workers),
        unpack(redis.call('HMGET', listener, 'worker', 'caught_up'))}}
""")

_HOLD = Script(f"""
local lease, due, mail = unpack(KEYS)
local me, now = unpack(ARGV)
local holder = redis.call('GET', lease)
if holder and holder ~= me then return false end
if redis.call('PTTL', lease) < {SECONDS * 1000 - 900} then
  redis.call('SET', lease, me, 'EX', {SECONDS})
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


class Work(NamedTuple):
    seconds_left: float
    overdue: int
    due: list[str]
    with_mail: list[str]


class Leases:
    def __init__(self, redis: Connection, platform: str) -> None:
        self.redis, self.platform = redis, platform
        self.me = token_hex(8)
        self._crew = [keys.in_shard(0, kind, platform) for kind in ("workers", "listener")]

    async def roll_call(self, caught_up: bool) -> RollCall:
        answer = await self.redis.run_once(_ROLL_CALL, self._crew, self.me, int(caught_up))
        return RollCall(answer[0], answer[1].decode() == self.me, answer[2] == b"1")

    async def hold(self, shard: int, now: float) -> Work | None:
        where = [keys.in_shard(shard, kind, self.platform) for kind in ("lease", "due", "mail")]
        if answer := await self.redis.run_once(_HOLD, where, self.me, now):
            due, with_mail = ([table.decode() for table in tables] for tables in answer[2:])
            return Work(answer[0] / 1000, answer[1], due, with_mail)
        return None

    async def release(self, shard: int) -> None:
        await self.redis.run_once(_RELEASE, [keys.in_shard(shard, "lease", self.platform)], self.me)

    async def leave(self) -> None:
        await self.redis.run_once(_LEAVE, self._crew, self.me)
