"""Each GM's stat blocks. They are apart from the profile, which every private command loads."""

from bot.store import keys
from bot.store.connection import Connection, Script

# The most fields that may result, or -1; then pairs of a field and its value, or nothing to take it
# away. To write the same twice is no conflict.
_SET = Script("""#!lua
local most, size = tonumber(ARGV[1]), redis.call('HLEN', KEYS[1])
for i = 2, #ARGV, 2 do
  size = size - redis.call('HEXISTS', KEYS[1], ARGV[i]) + (ARGV[i + 1] == '' and 0 or 1)
end
if most >= 0 and size > most then return 0 end
for i = 2, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i])
  else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
end
return 1
""")


async def fields(redis: Connection, user: str) -> list[str]:
    return [field.decode() for field in await redis.ask("HKEYS", keys.of("bestiary", user))]


async def read(redis: Connection, user: str, wanted: list[str]) -> dict[str, bytes]:
    found = await redis.ask("HMGET", keys.of("bestiary", user), *wanted)
    return {field: value for field, value in zip(wanted, found, strict=True) if value}


async def write(
    redis: Connection, user: str, changes: dict[str, bytes | None], seen: list[str] | None = None
) -> bool:
    """Given the fields that were `seen`, it writes nothing if more have come since."""
    most = -1 if seen is None else sum(bool(changes.get(f, True)) for f in {*seen, *changes})
    pairs = [part for field, value in changes.items() for part in (field, value or b"")]
    key = keys.of("bestiary", user)
    return bool(await redis.run(_SET, [key], most, *pairs, safe_in=keys.shard_of(user)))
