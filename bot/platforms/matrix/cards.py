"""Which events are each room's live cards. It is stored, since a redacted event no longer says."""

from typing import NamedTuple

import msgspec

from bot.chat import native
from bot.common.tasks import KeyedLocks
from bot.store.notes import Notes

# A room has a card for itself and for each thread with a fight. The latest are kept.
A_ROOM = 50
TAPS = 20


class Tap(NamedTuple):
    """A reaction that stands under a card."""

    event: str
    by: str
    emoji: str


class LiveCard(NamedTuple):
    table: str
    event: str
    stamp: int
    slot: str
    taps: tuple[Tap, ...] = ()


class LiveCards:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self._locks = KeyedLocks()

    async def of(self, room: str) -> list[LiveCard]:
        stored = await self.notes.get(f"matrix:{room} cards")
        return msgspec.json.decode(stored, type=list[LiveCard]) if stored else []

    async def find(self, room: str, event: str) -> LiveCard | None:
        return next((card for card in await self.of(room) if card.event == event), None)

    async def keep(self, card: LiveCard) -> None:
        room = native(card.table)
        async with self._locks.of(room):
            cards = await self.of(room)
            if all(other.event != card.event for other in cards):
                others = [other for other in cards if other.table != card.table]
                await self._store(room, [*others, card][-A_ROOM:])

    async def tapped(self, room: str, event: str, tap: Tap) -> None:
        async with self._locks.of(room):
            cards = await self.of(room)
            for place, card in enumerate(cards):
                if card.event == event:
                    others = [t for t in card.taps if (t.by, t.emoji) != (tap.by, tap.emoji)]
                    cards[place] = card._replace(taps=(*others, tap)[-TAPS:])
                    await self._store(room, cards)

    async def drop(self, room: str, event: str) -> None:
        async with self._locks.of(room):
            cards = await self.of(room)
            if (rest := [card for card in cards if card.event != event]) != cards:
                await self._store(room, rest)

    async def forget(self, room: str) -> None:
        async with self._locks.of(room):
            await self._store(room, [])

    async def _store(self, room: str, cards: list[LiveCard]) -> None:
        stored = msgspec.json.encode(cards).decode() if cards else ""
        await self.notes.set(f"matrix:{room} cards", stored)
