"""Single values that a platform must not forget, such as how far it has synced."""

from bot.store import keys
from bot.store.connection import Connection


def left_by(chat: str, user: int | str = "") -> str:
    """The name of the note that someone was seen to leave a chat."""
    return f"{chat} left by {user}"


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

    async def pass_on_leaves(self, old: str, new: str) -> None:
        """Whoever left a chat has not joined the one that it has become."""
        for name in await self.redis.names(keys.shard_of(old), "note"):
            if name.startswith(left_by(old)) and (when := await self.get(name)):
                seconds = await self.redis.ask("TTL", keys.of("note", name))
                key = keys.of("note", left_by(new, name.removeprefix(left_by(old))))
                await self.redis.ask("SET", key, when, *(("EX", seconds) if seconds > 0 else ()))
                await self.set(name, "")
