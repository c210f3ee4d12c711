"""What workers tell each other of their health, and the store's own. Nothing here waits."""

import asyncio

from bot.store import keys
from bot.store.connection import Away, Connection, Script

KEPT_SECONDS = 300
WITHIN = 2

_SHARE = Script(f"""
local pulses, me, pulse = KEYS[1], unpack(ARGV)
local now, others = tonumber(redis.call('TIME')[1]), {{}}
redis.call('HSET', pulses, me, now .. ' ' .. pulse)
redis.call('EXPIRE', pulses, {KEPT_SECONDS})
local all = redis.call('HGETALL', pulses)
for i = 1, #all, 2 do
  local at, theirs = string.match(all[i + 1], '^(%d+) (.*)')
  if now - at > {KEPT_SECONDS} then redis.call('HDEL', pulses, all[i])
  elseif all[i] ~= me then table.insert(others, {{now - at, theirs}}) end
end
return others
""")


async def share(redis: Connection, platform: str, me: str, pulse: bytes) -> list[tuple[int, bytes]]:
    """The others' latest, each with its age in seconds."""
    async with asyncio.timeout(WITHIN):
        others = await redis.run_once(_SHARE, [keys.in_shard(0, "pulses", platform)], me, pulse)
    return [(age, theirs) for age, theirs in others]


async def why_no_writes(redis: Connection) -> str:
    """Found by writing in every shard, since a full or read-only server still answers a ping."""
    probes = (keys.in_shard(shard, "probe", "") for shard in range(keys.SHARDS))
    try:
        async with asyncio.timeout(WITHIN):
            await asyncio.gather(*(redis.ask_once("SET", key, 1, "PX", 1) for key in probes))
    except Away as why:
        if mend := REFUSALS.get(str(why)):
            return f"Redis refuses writes ({why}). {mend}"
    except TimeoutError:
        pass
    else:
        return ""
    return (
        redis.why_away
        or "Redis is away. Start it, or each of its nodes: tables wait until it is back."
    )


REFUSALS = {
    "OOM": "Raise its maxmemory.",
    "MISCONF": "It cannot write to its disk, which may be full.",
    "READONLY": "It is a replica: point REDIS_URL at the primary.",
    "NOREPLICAS": "It has fewer replicas than min-replicas-to-write.",
    "NOPERM": "Give the user in REDIS_URL every right to the keys whosup:*.",
}
