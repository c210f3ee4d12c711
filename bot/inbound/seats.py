"""A person's seats: the tables at which they play, in groups that still have them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.chat import Access, Input, chat_of, thread_of
from bot.engine import languages, state
from bot.inbound.admission import Admission
from bot.store.profiles import Profiles
from bot.store.tables import Tables
from bot.text import language, phrases
from bot.text.spans import phrase

# How many groups a platform is asked about at once.
AT_ONCE = 8


class Seat(NamedTuple):
    table: str
    access: Access
    # Nothing of the table is filled in for someone who may not read it.
    title: str = ""
    role: str = ""
    is_gm: bool = False
    language: str = ""

    @property
    def label(self) -> str:
        if not self.access.reads:
            return phrase("A group that I cannot check just now")
        return f"{self.title} ({self.role})"


@dataclass
class Seats:
    """Looked up afresh each time, since a seat can be lost and a member banned."""

    tables: Tables
    profiles: Profiles
    admission: Admission
    access: Callable[[str, str], Awaitable[Access]]

    async def at(self, user: str, name: str) -> Seat | None:
        stored = await self.tables.load(name)
        while stored.moved_to and not stored.doc:
            await self.profiles.move(user, name, stored.moved_to)
            name, stored = stored.moved_to, await self.tables.load(stored.moved_to)
        if stored.doc is None:
            await self.profiles.seat(user, name, None)
            return None
        try:
            table = state.load(stored.doc)
        except state.Unreadable:
            return None
        fight, is_gm = table.game.fight, user in table.gms
        own = phrases.names(c for c in fight.present() if c.owner == user)
        if not (own or is_gm) or not await self.admission.admits(chat_of(name)):
            return None
        if not (access := await self.access(name, user)).reads:
            return Seat(name, access)
        spoken = languages.language_of(table, Input("", name))
        with language.speaking(spoken):
            thread = phrase("a thread") if thread_of(name) else ""
            about = (table.title or phrase("A group"), thread, fight.title)
            role = phrase("GM") if is_gm else own
        return Seat(name, access, " · ".join(filter(None, about)), role, is_gm, spoken)

    async def among(self, user: str, names: list[str]) -> list[Seat]:
        """One that cannot be checked keeps its place, so that the others keep their numbers."""
        found: list[Seat | None] = []
        for start in range(0, len(names), AT_ONCE):
            found += await asyncio.gather(*(self.at(user, n) for n in names[start:][:AT_ONCE]))
        return list({s.table: s for s in found if s and s.access is not Access.OUT}.values())
