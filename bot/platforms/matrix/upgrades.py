"""Room upgrades: a room's tables follow it to its successor, each thread's into a new thread."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from bot.chat import Input, Kind, Post, native
from bot.common.tasks import KeyedLocks
from bot.engine import languages, state
from bot.inbound.dispatcher import Dispatcher
from bot.outbound.platform import Trouble
from bot.platforms.matrix import api
from bot.platforms.matrix.messages import Tombstone
from bot.platforms.matrix.rooms import Rooms
from bot.store.tables import fingerprint
from bot.text.language import speaking
from bot.text.spans import say

log = logging.getLogger(__name__)

Send = Callable[[str, Post], Awaitable[tuple[str, bool]]]


class Successor(NamedTuple):
    room: str
    named_by: str


def is_tombstone(event: Any) -> bool:
    return (event.source.get("type"), event.source.get("state_key")) == ("m.room.tombstone", "")


class Upgrades:
    """It takes the old room's word: any room can claim to have a predecessor."""

    def __init__(self, dispatcher: Dispatcher, rooms: Rooms, send: Send) -> None:
        self.dispatcher, self.rooms, self.send = dispatcher, rooms, send
        # For each room that the bot is in. A process's first sync tells them all again.
        self.successors: dict[str, Successor] = {}
        self._locks = KeyedLocks()

    def notice(self, room: str, events: Iterable[Any]) -> None:
        """Before any of a sync's work is done, since the new room's invitation may be among it."""
        for event in filter(is_tombstone, events):
            with suppress(msgspec.ValidationError):
                new = msgspec.convert(event.source["content"], Tombstone).replacement_room
                if new.startswith("!") and new != room:
                    self.successors[room] = Successor(new, event.source["sender"])

    async def left(self, old: str) -> None:
        """No sync will tell of its tombstone again, so a table that still waits gets a note."""
        if (new := self.successors.pop(old, None)) and await self.rooms.has_a_table(old):
            await self.dispatcher.notes.set(f"matrix:{new.room} succeeds", f"matrix:{old}")

    async def is_expected(self, new: str) -> bool:
        """Whether it succeeds a room that the bot may serve. If so, it may serve this one too."""
        for old in await self._predecessors(new):
            if await self.dispatcher.admission.admits(f"matrix:{old}"):
                await self.dispatcher.admission.pass_on(f"matrix:{old}", f"matrix:{new}")
                return True
        return False

    async def succeeds_a_private_chat(self, new: str, user: str) -> bool:
        return user in [await self.rooms.private_with(old) for old in await self._predecessors(new)]

    async def upgraded(self, old: str) -> None:
        (new, by), client = self.successors.get(old, ("", "")), self.rooms.client
        if not new or await self.rooms.private_with(old) or not await self.is_expected(new):
            return
        if new in client.rooms:
            await self.bring_tables(new)
            return
        # A room's id does not say where it is, and our homeserver may not know it yet.
        servers = dict.fromkeys(user.partition(":")[2] for user in (by, *self.rooms.members(old)))
        via = [(name, server) for server in list(servers)[:3] for name in ("via", "server_name")]
        try:
            await api.persist(lambda: api.raw(client, "POST", "join", new, body={}, query=via))
        except Trouble as why:
            log.info("%s is now %s, where I must be invited (%s).", old, new, why)

    async def bring_tables(self, new: str) -> bool:
        """Whatever has not come yet. Says whether the room's own table did."""
        came = False
        async with self._locks.of(new):
            for old in await self._predecessors(new):
                chat = f"matrix:{old}"
                try:
                    if not (
                        await self.dispatcher.admission.admits(chat) and await self._takes(new, old)
                    ):
                        continue
                    if await self.rooms.is_kept(chat):
                        came |= await self.dispatcher.move(chat, f"matrix:{new}")
                    for thread in await self.dispatcher.tables.topics_of(chat):
                        await self._bring_thread(thread, new)
                except Trouble as why:
                    log.warning("I cannot bring all of %s’s tables to %s yet (%s).", old, new, why)
                else:
                    await self.dispatcher.notes.set(f"matrix:{new} succeeds", "")
        return came

    async def _takes(self, new: str, old: str) -> bool:
        """Or anyone could send their tables into a room of other people's."""
        if old in self.successors and self.successors[old].named_by in self.rooms.members(new):
            return True
        path = "rooms", new, "state", "m.room.create"
        create = await api.persist(lambda: api.raw(self.rooms.client, "GET", *path))
        return (
            isinstance(before := create.get("predecessor"), dict) and before.get("room_id") == old
        )

    async def _bring_thread(self, table: str, new: str) -> None:
        stored = await self.dispatcher.tables.load(table)
        if not stored.doc:
            return
        if stored.moved_to:
            await self.dispatcher.move(table, stored.moved_to)
            return
        title = ""
        with suppress(state.Unreadable):
            title = state.load(stored.doc).game.fight.title
        with speaking(languages.of_stored(stored.doc, Input("", table))):
            text = say("🧵 A table from the old room goes on in this thread.")
        # The same slot on a second try, which then finds the same message.
        slot = fingerprint(f"{table} {new}").hex()
        post = Post(Kind.NEWS, say("{} *{}*", text, title) if title else text, slot=slot)
        root, _ = await api.persist(lambda: self.send(f"matrix:{new}", post))
        await self.dispatcher.move(table, f"matrix:{new} {root}")

    async def _predecessors(self, new: str) -> list[str]:
        noted = await self.dispatcher.notes.get(f"matrix:{new} succeeds")
        known = [old for old, successor in self.successors.items() if successor.room == new]
        return [*dict.fromkeys([*known, native(noted)] if noted else known)]
