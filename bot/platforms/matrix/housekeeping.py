"""Letting go of what anyone can hand the bot: rooms in which no one plays, and keys of no use.

No table is touched here.
"""

import asyncio
import json
import logging
import time
from contextlib import suppress

from bot.inbound.dispatcher import Dispatcher
from bot.outbound.platform import Trouble
from bot.platforms.matrix import api, keys
from bot.platforms.matrix.invitations import Invitations
from bot.platforms.matrix.rooms import Rooms
from bot.platforms.matrix.upgrades import Upgrades

log = logging.getLogger(__name__)

DAY = 86400
IDLE = 90 * DAY


class Housekeeping:
    def __init__(
        self, dispatcher: Dispatcher, rooms: Rooms, upgrades: Upgrades, invitations: Invitations
    ) -> None:
        self.dispatcher, self.rooms, self.client = dispatcher, rooms, rooms.client
        self.upgrades, self.invitations = upgrades, invitations

    async def run(self, caught_up: asyncio.Event) -> None:
        await caught_up.wait()
        while True:
            try:
                await self.sweep()
            except Exception:
                log.exception("Housekeeping met a bug")
            await asyncio.sleep(DAY)

    async def sweep(self) -> None:
        for new in self.client.rooms.keys() & {s.room for s in self.upgrades.successors.values()}:
            await self.upgrades.bring_tables(new)
        for room in list(self.client.rooms):
            with suppress(Trouble):
                if not await self.leave_if_deserted(room) and await self._is_idle(room):
                    await self._leave(room, "No one has played here. Invite me again at any time.")
        # People share their keys with those who are only invited, too.
        keys.prune(self.client, invited=await self.invitations.waiting(), unused_for=IDLE)

    async def leave_if_deserted(self, room: str) -> bool:
        """A room that people can come back to uninvited keeps the bot, if it has a table."""
        known = self.client.rooms.get(room)
        if not known or known.users.keys() != {self.client.user_id}:
            return False
        if known.join_rule != "invite" and await self.rooms.has_a_table(room):
            return False
        await self._leave(room, "Everyone else has left.")
        return True

    async def _is_idle(self, room: str) -> bool:
        if await self.rooms.has_a_table(room):
            return False
        if user := await self.rooms.private_with(room):
            profile = await self.dispatcher.profiles.load(f"matrix:{user}")
            if profile.seats or profile.has_saves:
                return False
        # The homeserver is asked, so that a store emptied by mistake does not cost every room.
        ours = json.dumps({"senders": [self.client.user_id]})
        query = [("dir", "b"), ("limit", "1"), ("filter", ours)]
        page = await api.raw(self.client, "GET", "rooms", room, "messages", query=query)
        return any(time.time() - e["origin_server_ts"] / 1000 > IDLE for e in page["chunk"])

    async def _leave(self, room: str, reason: str) -> None:
        """The next sync tells of it, as of any other removal."""
        log.info("I am leaving %s: %s", room, reason)
        await api.raw(self.client, "POST", "rooms", room, "leave", body={"reason": reason})
