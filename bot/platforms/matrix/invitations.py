"""Answering invitations. A homeserver tells of each only once, so those that must wait are kept."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
import nio

from bot.common.backoff import Backoff
from bot.inbound.dispatcher import Dispatcher
from bot.outbound.platform import Later, Trouble
from bot.platforms.matrix import api
from bot.platforms.matrix.rooms import Rooms
from bot.platforms.matrix.upgrades import Upgrades

log = logging.getLogger(__name__)

WAIT_AT_MOST = 7 * 86400
WAITING_AT_ONCE = 200
_RETRY = Backoff(1, 900)


class Waiting(NamedTuple):
    inviter: str
    since: float


class Invitations:
    def __init__(self, dispatcher: Dispatcher, rooms: Rooms, upgrades: Upgrades) -> None:
        self.dispatcher, self.rooms, self.upgrades, self.client = (
            dispatcher,
            rooms,
            upgrades,
            rooms.client,
        )
        self._note = f"matrix:{self.client.user_id} invitations"
        self._lock, self._news = asyncio.Lock(), asyncio.Event()

    async def answer(self, room: str, state: list[Any]) -> None:
        me = self.client.user_id
        ours = (e for e in state if isinstance(e, nio.InviteMemberEvent) and e.state_key == me)
        if (invitation := next(ours, None)) is None:
            return
        if not await self._is_welcome(room, invitation):
            log.info("WHOSUP_ALLOW keeps out %s, to which %s invited me.", room, invitation.sender)
            await self._decline(room)
            return
        try:
            await self._join(room)
        except Trouble as why:
            log.warning("I cannot join %s (%s). I will keep trying for a week.", room, why)
            await self._keep(room, Waiting(invitation.sender, time.time()))
            self._news.set()

    async def waiting(self) -> dict[str, Waiting]:
        stored = await self.dispatcher.notes.get(self._note)
        return msgspec.json.decode(stored or "{}", type=dict[str, Waiting])

    async def drop(self, room: str) -> None:
        await self._keep(room, None)

    async def keep_trying(self) -> None:
        rounds = 0
        while True:
            self._news.clear()
            for room, invitation in (waiting := await self.waiting()).items():
                await self._try_again(room, invitation)
            rounds += 1
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), _RETRY.pause(rounds) if waiting else None)
                rounds = 0
                await asyncio.sleep(_RETRY.first)

    async def _try_again(self, room: str, invitation: Waiting) -> None:
        try:
            await self._join(room)
        except Later as later:
            await asyncio.sleep(later.seconds)
        except Trouble as why:
            if time.time() - invitation.since > WAIT_AT_MOST:
                log.warning("I have given up on joining %s (%s).", room, why)
                await self._decline(room)

    async def _is_welcome(self, room: str, invitation: Any) -> bool:
        inviter = self.rooms.person(room, invitation.sender)
        was_private = await self.upgrades.succeeds_a_private_chat(room, invitation.sender)
        if not (was_private or invitation.content.get("is_direct")):
            expected = await self.upgrades.is_expected(room)
            return expected or await self.dispatcher.admission.admits(f"matrix:{room}", inviter)
        if welcome := await self.dispatcher.knows(inviter):
            await self.rooms.mark_as_private(room, invitation.sender)
        return welcome

    async def _join(self, room: str) -> None:
        await api.raw(self.client, "POST", "rooms", room, "join", body={})
        await self.drop(room)

    async def _decline(self, room: str) -> None:
        """So that its sender sees as much, and can invite the bot again."""
        with suppress(Trouble):
            await api.persist(lambda: api.raw(self.client, "POST", "rooms", room, "leave", body={}))
        await self.drop(room)
        await self.rooms.forget(room)

    async def _keep(self, room: str, invitation: Waiting | None) -> None:
        async with self._lock:
            waiting = await self.waiting()
            if invitation:
                waiting[room] = invitation
            elif not waiting.pop(room, None):
                return
            stored = msgspec.json.encode(waiting).decode() if waiting else ""
            await self.dispatcher.notes.set(self._note, stored)
        if len(waiting) > WAITING_AT_ONCE:
            # Whoever has sent most gives way, so that a flood pushes out no one else's.
            inviters = [one.inviter for one in waiting.values()]
            await self._decline(max(waiting, key=lambda r: inviters.count(waiting[r].inviter)))
