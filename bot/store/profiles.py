"""What is kept about a person rather than a table: their seats, and a GM's saved foes."""

from dataclasses import dataclass

from bot.store import keys
from bot.store.connection import Connection
from bot.table.migration import FORMAT


@dataclass
class Profile:
    seats: list[str]
    # Where they last played, or what /tables chose since; and the last one addressed in private.
    picked: str
    talking: str
    saves: dict[str, bytes]


class Profiles:
    def __init__(self, redis: Connection) -> None:
        self.redis = redis

    async def load(self, user: str) -> Profile:
        fields = {
            k.decode(): v
            for k, v in (await self.redis.ask("HGETALL", keys.of("desk", user))).items()
        }
        seated = sorted((float(at), name[5:]) for name, at in fields.items() if name[:5] == "seat:")
        return Profile(
            [table for _, table in seated],
            fields.get("picked", b"").decode(),
            fields.get("talking", b"").decode(),
            {name[5:]: saved for name, saved in fields.items() if name.startswith("save:")},
        )

    async def seat(self, user: str, table: str, at: float | None) -> None:
        await self._set(user, f"seat:{table}", at)

    async def pick(self, user: str, table: str) -> None:
        key = keys.of("desk", user)
        await self.redis.ask("HSET", key, "format", FORMAT, "picked", table, "talking", table)

    async def played(self, user: str, table: str) -> None:
        """For each move in a group, so it writes only a change."""
        if await self.redis.ask("HGET", keys.of("desk", user), "picked") != table.encode():
            await self._set(user, "picked", table)

    async def move(self, user: str, old: str, new: str) -> None:
        if at := await self.redis.ask("HGET", keys.of("desk", user), f"seat:{old}"):
            await self.seat(user, new, float(at))
            await self.seat(user, old, None)

    async def save(self, user: str, name: str, saved: bytes | None) -> None:
        await self._set(user, f"save:{name}", saved)

    async def _set(self, user: str, field: str, value: str | bytes | float | None) -> None:
        if value is None:
            await self.redis.ask("HDEL", keys.of("desk", user), field)
        else:
            await self.redis.ask("HSET", keys.of("desk", user), "format", FORMAT, field, value)
