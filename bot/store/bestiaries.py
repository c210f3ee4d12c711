"""Each GM's stat blocks. They are apart from the profile, which every private command loads."""

from bot.store import keys
from bot.store.connection import Connection, Script

# Pairs of a field and its value, or nothing to take it away.
_SET = Script("""#!lua
for i = 1, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i])
  else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
end
""")


async def fields(redis: Connection, user: str) -> list[str]:
    return [field.decode() for field in await redis.ask("HKEYS", keys.of("bestiary", user))]


async def read(redis: Connection, user: str, wanted: list[str]) -> dict[str, bytes]:
    found = await redis.ask("HMGET", keys.of("bestiary", user), *wanted)
    return {field: value for field, value in zip(wanted, found, strict=True) if value}


async def write(redis: Connection, user: str, changes: dict[str, bytes | None]) -> None:
    pairs = [part for field, value in changes.items() for part in (field, value or b"")]
    await redis.run(_SET, [keys.of("bestiary", user)], *pairs, safe_in=keys.shard_of(user))
