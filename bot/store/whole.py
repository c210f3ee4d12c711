"""A table's keys as one lump, for moving it and for backups."""

from typing import NamedTuple

from bot.store import keys
from bot.store.connection import Arg, Connection, Script
from bot.store.tables import INPUT_IDS_SECONDS

# One script each, so that a running bot never splits a table.
_READ = Script("""
local stored, outbox, log, seen, due = unpack(KEYS)
return {redis.call('HGETALL', stored), redis.call('HGETALL', outbox),
        redis.call('LRANGE', log, 0, -1), redis.call('LRANGE', seen, 0, -1),
        redis.call('ZSCORE', due, ARGV[1])}
""")

_WRITE = Script(f"""#!lua
local stored, outbox, log, seen, due, mail, _, topics = unpack(KEYS)
local name, rev, at = unpack(ARGV, 1, 3)
if rev ~= '*' and (redis.call('HGET', stored, 'rev') or '') ~= rev then return 0 end
redis.call('DEL', stored, outbox, log, seen)
local i = 4
for part, command in ipairs({{'HSET', 'HSET', 'RPUSH', 'RPUSH'}}) do
  local count = tonumber(ARGV[i])
  if count > 0 then redis.call(command, KEYS[part], unpack(ARGV, i + 1, i + count)) end
  i = i + count + 1
end
redis.call('EXPIRE', seen, {INPUT_IDS_SECONDS})
if redis.call('EXISTS', stored) == 0 then redis.call('EXPIRE', outbox, {keys.UNUSED})
elseif string.find(name, ' ') then redis.call('SADD', topics, name) end
if at == '' then redis.call('ZREM', due, name) else redis.call('ZADD', due, at, name) end
redis.call(redis.call('EXISTS', outbox) == 1 and 'SADD' or 'SREM', mail, name)
return 1
""")


class Whole(NamedTuple):
    fields: dict[bytes, bytes]
    outbox: dict[bytes, bytes]
    log: list[bytes]
    seen: list[bytes]
    due: float | None


async def read(redis: Connection, table: str) -> Whole:
    fields, outbox, log, seen, due = await redis.run(_READ, keys.all_of(table), table)
    return Whole(_paired(fields), _paired(outbox), log, seen, due and float(due))


async def write(redis: Connection, table: str, whole: Whole, over: bytes = b"*") -> bool:
    """Replace all that the table has; if `over` is given, only while that is its revision."""
    args: list[Arg] = [table, over, "" if whole.due is None else whole.due]
    for part in (_flat(whole.fields), _flat(whole.outbox), whole.log, whole.seen):
        args += [len(part), *part]
    return bool(await redis.run(_WRITE, keys.all_of(table), *args))


def _paired(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(sorted(zip(flat[::2], flat[1::2], strict=True)))


def _flat(fields: dict[bytes, bytes]) -> list[bytes]:
    return [item for pair in fields.items() for item in pair]
