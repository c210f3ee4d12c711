"""What a platform has handed over for a slow chat, kept until it has been handled."""

from collections import Counter

from bot.store import homes, keys
from bot.store.connection import Arg, Connection


class Inbox:
    """A sorted set for a platform. Its members sort by chat, and then in order of arrival.

    It is kept in the homes, since a chat may be slow just because its own node is down.
    """

    def __init__(self, redis: Connection, platform: str) -> None:
        self.redis, self.platform = redis, platform

    async def add(self, entries: list[tuple[str, int, str]]) -> None:
        """Each is a chat, a number and a body."""
        scored = [part for entry in entries for part in ("0", _member(*entry))]
        await self._ask("ZADD", *scored, safely=True)

    async def remove(self, chat: str, number: int) -> None:
        await self._ask("ZREMRANGEBYLEX", *_starting(_member(chat, number, "")))

    async def holds(self, chat: str) -> bool:
        answers = await self._ask("ZLEXCOUNT", *_starting(f"{chat} "))
        return answers.may_be_held(by=sum(map(bool, answers.given)))

    async def all(self) -> list[tuple[str, int, str]]:
        await self.redis.if_up(self._take_over_the_old_one())
        answers = await self._ask("ZRANGE", 0, -1)
        copies = Counter(member for members in answers.given for member in members)
        kept = {member for member, count in copies.items() if answers.may_be_held(count)}
        if handled := copies.keys() - kept:
            # While the one node that still has them was down.
            await self._ask("ZREM", *handled)
        return [parsed(member) for member in sorted(kept)]

    async def _take_over_the_old_one(self) -> None:
        """The first releases kept one copy, under another name."""
        key = keys.in_shard(0, "inbox", self.platform)
        if members := await self.redis.ask("ZRANGE", key, 0, -1):
            await self.add([*map(parsed, members)])
            await self.redis.ask("DEL", key)

    async def _ask(self, command: str, *args: Arg, safely: bool = False) -> homes.Answers:
        async def at(shard: int) -> object:
            key = keys.in_shard(shard, "aside", self.platform)
            return await self.redis.ask_once(command, key, *args, safe_in=shard if safely else None)

        return await self.redis.patiently(lambda: homes.ask(self.redis, at))


def _member(chat: str, number: int, body: str) -> str:
    return f"{chat} {number:020} {body}"


def parsed(member: bytes) -> tuple[str, int, str]:
    chat, number, body = member.decode().split(" ", 2)
    return chat, int(number), body


def _starting(prefix: str) -> tuple[bytes, bytes]:
    return b"[" + prefix.encode(), b"(" + prefix.encode() + b"\xff"
