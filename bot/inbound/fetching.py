"""What a step may need beyond its table: from the store, or from its input's platform."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.chat import Access, Input, Need, Want
from bot.engine import languages
from bot.features.maps import pictures
from bot.inbound import books
from bot.store import bestiaries
from bot.store.connection import Connection
from bot.store.outbox import Outboxes
from bot.store.profiles import Profiles
from bot.store.tables import Stored, Tables
from bot.text.language import speaking
from bot.text.spans import Refusal

# What must be fetched again once the table has changed.
OF_THE_TABLE = (Want.STEP, Want.STEPS, Want.LOG)
_OF_THE_SPEAKER = (Want.SAVES, Want.BESTIARY, Want.MONSTERS)


class Source(Protocol):
    """What the engine may ask of the platform that an input came from."""

    async def fetch(self, want: Want, key: str, input: Input) -> Any: ...


@dataclass
class Fetcher:
    redis: Connection
    source: Source
    tables: Tables
    _books: books.Reader = field(default_factory=books.Reader)

    async def fetch(self, need: Need, input: Input, stored: Stored) -> Any:
        """Raises `Refusal`, in the table's language."""
        if need.want is Want.ACCESS:
            return await self.access(input.table, need.key)
        if need.want is Want.STEP:
            return (await self._steps(input.table, stored, [need.key]))[need.key]
        if need.want is Want.STEPS:
            return await self._steps(input.table, stored, need.key.split())
        if need.want is Want.MESSAGE:
            return await Outboxes(self.redis).message_of(input.table, need.key)
        if need.want is Want.LOG:
            return await self.tables.log(input.table)
        if need.want in _OF_THE_SPEAKER and input.user:
            # Their node may be down, and the table must play on.
            with suppress(TimeoutError):
                async with self.redis.unless_down():
                    return await self._of_the_speaker(need, input.user.id)
            if need.want is not Want.SAVES:
                return None
            with speaking(languages.of_stored(stored.doc, input)):
                raise Refusal("I cannot reach what you have saved just now. Try that again later.")
        with speaking(languages.of_stored(stored.doc, input)):
            found = await self.source.fetch(need.want, need.key, input)
            if need.want is Want.PICTURE and found is not None:
                return await asyncio.to_thread(pictures.scaled, found)
            return found

    async def book(self, key: str, input: Input) -> object:
        file = await self.source.fetch(Want.BOOK, key, input)
        return None if file is None else await self._books.read(file)

    async def access(self, table: str, user: str) -> Access:
        try:
            access: Access = await self.source.fetch(Want.ACCESS, user, Input("", table))
        except Refusal:
            return Access.UNKNOWN
        return access

    async def _steps(
        self, table: str, stored: Stored, numbers: list[str]
    ) -> dict[str, bytes | None]:
        if stored.migrated is None:
            return await self.tables.steps(table, numbers)
        return {number: stored.migrated.get(int(number)) for number in numbers}

    async def _of_the_speaker(self, need: Need, user: str) -> object:
        if need.want is Want.SAVES:
            return await Profiles(self.redis).saves(user)
        if need.want is Want.BESTIARY:
            return await bestiaries.fields(self.redis, user)
        return await bestiaries.read(self.redis, user, need.key.split("\n"))
