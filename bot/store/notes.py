"""Single values that a platform must not forget, such as how far it has synced."""

from bot.store import keys
from bot.store.connection import Connection


class Notes:
    def __init__(self, redis: Connection) -> None:
        self.redis = redis

    async def get(self, name: str) -> str:
        value: bytes | None = await self.redis.ask("GET", keys.of("note", name))
        return value.decode() if value else ""

    async def set(self, name: str, value: str) -> None:
        """An empty value takes the note away."""
        key = keys.of("note", name)
        await (self.redis.ask("SET", key, value) if value else self.redis.ask("DEL", key))

    async def let_expire(self, name: str) -> None:
        await self.redis.ask("EXPIRE", keys.of("note", name), keys.UNUSED)
