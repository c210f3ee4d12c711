"""What a platform has handed over for a slow chat, kept until it has been handled."""

from bot.store import keys
from bot.store.connection import Connection


class Inbox:
    """One sorted set for a platform. Its members sort by chat, and then in order of arrival."""

    def __init__(self, redis: Connection, platform: str) -> None:
        # Beside the roll of workers, without which no one listens anyway.
        self.redis, self.key = redis, keys.in_shard(0, "inbox", platform)

    async def add(self, entries: list[tuple[str, int, str]]) -> None:
        """Each is a chat, a number and a body."""
        scored = [part for entry in entries for part in ("0", _member(*entry))]
        await self.redis.ask("ZADD", self.key, *scored)

    async def remove(self, chat: str, number: int) -> None:
        await self.redis.ask("ZREMRANGEBYLEX", self.key, *_starting(_member(chat, number, "")))

    async def holds(self, chat: str) -> bool:
        return bool(await self.redis.ask("ZLEXCOUNT", self.key, *_starting(f"{chat} ")))

    async def all(self) -> list[tuple[str, int, str]]:
        members = await self.redis.ask("ZRANGE", self.key, 0, -1)
        parts = (member.decode().split(" ", 2) for member in members)
        return [(chat, int(number), body) for chat, number, body in parts]


def _member(chat: str, number: int, body: str) -> str:
    return f"{chat} {number:020} {body}"


def _starting(prefix: str) -> tuple[bytes, bytes]:
    return b"[" + prefix.encode(), b"(" + prefix.encode() + b"\xff"
