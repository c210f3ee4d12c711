"""What is kept about a person rather than a table: their seats, and a GM's saved foes."""

from contextlib import suppress
from dataclasses import dataclass

from bot.engine.migration import FORMAT
from bot.store import keys
from bot.store.connection import Arg, Connection, Script

# Pairs of a field and its value, or nothing to take it away. With no table and no save, it expires.
_SET = Script(f"""#!lua
local desk = KEYS[1]
if #ARGV > 0 then redis.call('HSET', desk, 'format', {FORMAT}) end
for i = 1, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', desk, ARGV[i])
  else redis.call('HSET', desk, ARGV[i], ARGV[i + 1]) end
end
for _, field in ipairs(redis.call('HKEYS', desk)) do
  if string.find(field, '^seat:') or string.find(field, '^save:') then
    return redis.call('PERSIST', desk)
  end
end
redis.call('EXPIRE', desk, {keys.UNUSED})
""")

_LOAD = Script("""
local flat = {}
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
  table.insert(flat, field)
  table.insert(flat, string.find(field, '^save:') and '' or redis.call('HGET', KEYS[1], field))
end
return flat
""")

_PLAYED = Script(f"""#!lua
local desk, table = KEYS[1], ARGV[1]
if redis.call('HGET', desk, 'picked') == table then return end
if redis.call('HSET', desk, 'picked', table, 'format', {FORMAT}) == 2 then
  redis.call('EXPIRE', desk, {keys.UNUSED})
end
""")


@dataclass
class Profile:
    seats: list[str]
    # Where they last played, or what /tables chose since; and the last one addressed in private.
    picked: str
    talking: str
    has_saves: bool


class Profiles:
    def __init__(self, redis: Connection) -> None:
        self.redis = redis

    async def load(self, user: str) -> Profile:
        """For each private command, so it leaves the saves, which may be large."""
        flat = await self.redis.run(_LOAD, [keys.of("desk", user)])
        fields = {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}
        seated = sorted((float(at), name[5:]) for name, at in fields.items() if name[:5] == "seat:")
        return Profile(
            [table for _, table in seated],
            fields.get("picked", b"").decode(),
            fields.get("talking", b"").decode(),
            any(name.startswith("save:") for name in fields),
        )

    async def saves(self, user: str) -> dict[str, bytes]:
        fields = await self.redis.ask("HGETALL", keys.of("desk", user))
        return {name[5:].decode(): saved for name, saved in fields.items() if name[:5] == b"save:"}

    async def may_have_a_seat(self, user: str) -> bool:
        with suppress(TimeoutError):
            async with self.redis.unless_down():
                return bool((await self.load(user)).seats)
        return True

    async def seat(self, user: str, table: str, at: float | None) -> None:
        await self._set(user, {f"seat:{table}": at})

    async def pick(self, user: str, table: str) -> None:
        await self._set(user, {"picked": table, "talking": table})

    async def played(self, user: str, table: str) -> None:
        """For each move in a group, so it writes only a change, and waits for no dead node."""
        await self.redis.if_up(self.redis.run(_PLAYED, [keys.of("desk", user)], table))

    async def move(self, user: str, old: str, new: str) -> None:
        if at := await self.redis.ask("HGET", keys.of("desk", user), f"seat:{old}"):
            await self.seat(user, new, float(at))
            await self.seat(user, old, None)

    async def save(self, user: str, name: str, saved: bytes | None) -> None:
        await self._set(user, {f"save:{name}": saved}, safely=True)

    async def keep_or_expire(self, user: str) -> None:
        await self.redis.run(_SET, [keys.of("desk", user)])

    async def _set(self, user: str, fields: dict[str, Arg | None], safely: bool = False) -> None:
        pairs = [
            part
            for field, value in fields.items()
            for part in (field, "" if value is None else value)
        ]
        shard = keys.shard_of(user) if safely else None
        await self.redis.run(_SET, [keys.of("desk", user)], *pairs, safe_in=shard)
