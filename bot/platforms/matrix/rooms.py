"""What the bot knows of its rooms: who is in them, who is in charge, and which are private."""

import math
from typing import Any

import nio

from bot.chat import Access, Person, native
from bot.engine import expiry, state
from bot.outbound.platform import Barred
from bot.platforms.matrix import api
from bot.store.notes import Notes
from bot.store.tables import Tables
from bot.text.tokens import fold

MODERATOR = 50


class Powers:
    """Read from a room's state events, since nio gives a version 12 room's creators no power."""

    def __init__(self, events: list[api.Json]) -> None:
        self._state = {event["type"]: event for event in events if not event["state_key"]}
        self._levels = self._state.get("m.room.power_levels", {}).get("content") or {}

    def of(self, user: str) -> float:
        create = self._state["m.room.create"]
        version = str(create["content"].get("room_version", "1"))
        creators = (create["sender"], *create["content"].get("additional_creators", ()))
        if user in creators and (not self._levels or not version.isdigit() or int(version) >= 12):
            return math.inf
        return int(self._levels.get("users", {}).get(user, self._levels.get("users_default", 0)))

    def let_speak(self, user: str) -> bool:
        kind = "m.room.encrypted" if "m.room.encryption" in self._state else "m.room.message"
        needed = self._levels.get("events", {}).get(kind, self._levels.get("events_default", 0))
        return self.of(user) >= int(needed)


class Rooms:
    def __init__(self, client: nio.AsyncClient, notes: Notes, tables: Tables) -> None:
        self.client, self.notes, self.tables = client, notes, tables

    def members(self, room: str) -> dict[str, Any]:
        """Those invited too: they can read what is said."""
        known = self.client.rooms.get(room)
        return dict(known.users) if known else {}

    def title(self, room: str) -> str:
        known = self.client.rooms.get(room)
        return str(known.display_name) if known else ""

    def person(self, room: str, user: str) -> Person:
        member = self.members(room).get(user)
        name = member.display_name if member else None
        return Person(f"matrix:{user}", name or user[1:].partition(":")[0], user)

    def find(self, room: str, typed: str) -> Person | None:
        people = [
            self.person(room, user) for user in self.members(room) if user != self.client.user_id
        ]
        for alike in (
            lambda p: p.handle == typed,
            lambda p: fold(p.handle.partition(":")[0]) == fold("@" + typed.removeprefix("@")),
            lambda p: fold(p.name) == fold(typed),
        ):
            if len(found := [person for person in people if alike(person)]) == 1:
                return found[0]
        return None

    async def mark_as_private(self, room: str, user: str) -> None:
        await self.notes.set(f"matrix:{room} private", user)
        await self.notes.set(f"matrix:{user} private", room)

    async def forget(self, room: str) -> None:
        """The bot is no longer in it, nor invited."""
        self.client.rooms.pop(room, None)
        self.client.invited_rooms.pop(room, None)
        if user := await self.notes.get(f"matrix:{room} private"):
            if await self.notes.get(f"matrix:{user} private") == room:
                await self.notes.set(f"matrix:{user} private", "")
            await self.notes.set(f"matrix:{room} private", "")

    async def has_a_table(self, room: str) -> bool:
        """One with something in it that someone made, in the room or in a thread."""
        chat = f"matrix:{room}"
        return await self.is_kept(chat) or bool(await self.tables.topics_of(chat))

    async def is_kept(self, table: str) -> bool:
        doc = (await self.tables.load(table)).doc
        try:
            return doc is not None and expiry.is_worth_keeping(state.load(doc))
        except state.Unreadable:
            return True

    async def private_with(self, room: str) -> str:
        """Whose private chat this is. It stops being one when anyone else is let in."""
        others = self.members(room).keys() - {self.client.user_id}
        if len(others) != 1:
            return ""
        user = await self.notes.get(f"matrix:{room} private")
        return user if user in others else ""

    async def private_room(self, to: str) -> str:
        room = await self.notes.get(f"{to} private") if native(to).startswith("@") else native(to)
        return room if await self.private_with(room) else ""

    async def access(self, room: str, user: str) -> Access:
        """By the server's word, since our own view of the room may lag."""
        try:
            events = await api.raw(self.client, "GET", "rooms", room, "state")
        except Barred:
            return Access.OUT
        members = (e for e in events if e["type"] == "m.room.member")
        joined = {e["state_key"] for e in members if e["content"].get("membership") == "join"}
        # Of a room that the bot has left, the server tells the state as it was then.
        if not {user, self.client.user_id} <= joined:
            return Access.OUT
        return Access.POSTS if Powers(events).let_speak(user) else Access.READS

    async def is_admin(self, room: str, user: str) -> bool:
        return (await self.powers(room)).of(user) >= MODERATOR

    async def powers(self, room: str) -> Powers:
        return Powers(await api.raw(self.client, "GET", "rooms", room, "state"))

    def hides_its_past(self, room: str) -> bool:
        known = self.client.rooms.get(room)
        return bool(
            known and (known.encrypted or known.history_visibility in ("joined", "invited"))
        )
