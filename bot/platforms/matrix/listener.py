"""Follows what happens in a room: arrivals, upgrades, redactions, and what its members say."""

import logging
import time
from collections import OrderedDict
from contextlib import suppress
from typing import Any

import msgspec
import nio

from bot.chat import Input, Signal, chat_of
from bot.engine import languages
from bot.inbound.dispatcher import Dispatcher
from bot.outbound.platform import Trouble
from bot.outbound.scroll import Scroll
from bot.platforms.matrix import api
from bot.platforms.matrix.cards import LiveCard, LiveCards
from bot.platforms.matrix.housekeeping import Housekeeping
from bot.platforms.matrix.inputs import Inputs
from bot.platforms.matrix.invitations import Invitations
from bot.platforms.matrix.messages import SAID, CardMark, read
from bot.platforms.matrix.opening import Opener
from bot.platforms.matrix.rooms import Rooms
from bot.platforms.matrix.upgrades import Send, Upgrades, is_tombstone
from bot.store.tables import INPUT_IDS, fingerprint
from bot.text.language import speaking
from bot.text.spans import N_, phrase, say

log = logging.getLogger(__name__)

# Keys travel apart from the messages that they open, and may come a little after.
WAIT_FOR_KEYS = 10
CARDS_REMEMBERED = 2000
HOW_TO_TAP = N_(
    "Tap a reaction under a card to use it as a button. To be notified only when you are awaited, "
    "set this room’s notifications to “Mentions & keywords”."
)


def is_arrival(event: Any, user: str) -> bool:
    joined = isinstance(event, nio.RoomMemberEvent) and event.membership == "join"
    return joined and event.state_key == user and event.prev_membership != "join"


class Listener:
    def __init__(
        self,
        client: nio.AsyncClient,
        dispatcher: Dispatcher,
        rooms: Rooms,
        send: Send,
        scroll: Scroll,
    ) -> None:
        self.client, self.dispatcher, self.rooms = client, dispatcher, rooms
        self.me: str = client.user_id
        self._scroll = scroll
        self.live, self._opener = LiveCards(dispatcher.notes), Opener(client)
        self.upgrades = Upgrades(dispatcher, rooms, send)
        self.invitations = Invitations(dispatcher, rooms, self.upgrades)
        self.housekeeping = Housekeeping(dispatcher, rooms, self.upgrades, self.invitations)
        self._inputs = Inputs(dispatcher, rooms, self)
        self._cards: OrderedDict[str, tuple[str, CardMark]] = OrderedDict()

    def remember_card(self, event_id: str, table: str, mark: CardMark) -> None:
        self._cards[event_id] = table, mark
        if len(self._cards) > CARDS_REMEMBERED:
            self._cards.popitem(last=False)

    async def keep_card(self, card: LiveCard) -> None:
        self.remember_card(card.event, card.table, CardMark(card.stamp, card.slot))
        await self.live.keep(card)

    def has_met(self, event_id: str) -> bool:
        return event_id in self._cards

    async def repost(self, id: str, table: str, slot: str) -> None:
        """Nothing comes of it unless that card is still the live one."""
        await self.dispatcher.handle(Input(id, table, text=slot, signal=Signal.CARD_DELETED))

    async def left(self, room: str) -> None:
        await self.upgrades.left(room)
        await self.rooms.forget(room)
        await self.invitations.drop(room)
        await self.live.forget(room)
        await self.dispatcher.signal(f"matrix:{room}", Signal.REMOVED)

    async def missed(self, room: str, since: str) -> None:
        """The homeserver will not give up some of what was said there."""
        chat = f"matrix:{room}"
        in_play = await self.live.of(room) and await self.dispatcher.admission.admits(chat)
        if in_play or await self.rooms.private_with(room):
            with speaking(await self._language(chat)):
                text = say(
                    "I may have missed some messages here. If one got no answer, send it again."
                )
            await self.dispatcher.tell(chat, f"missed {since}", text)

    async def events(self, room: str, events: list[Any]) -> None:
        keys_by = time.monotonic() + WAIT_FOR_KEYS
        for event in await self._unread(room, events):
            try:
                await self._event(room, event, keys_by)
            except msgspec.ValidationError:
                continue
            except Exception:
                log.exception("An event in %s met a bug", room)

    async def _unread(self, room: str, events: list[Any]) -> list[Any]:
        """A replay can be longer than the engine's memory, so a long one starts after its last."""
        for place in reversed(range(len(events) if len(events) > INPUT_IDS // 2 else 0)):
            id = fingerprint(events[place].source.get("event_id", ""))
            if await self.dispatcher.tables.has_seen(f"matrix:{room}", id):
                return events[place + 1 :]
        return events

    async def _event(self, room: str, event: Any, keys_by: float) -> None:
        if is_arrival(event, self.me):
            await self._arrived(room, event.event_id)
        elif event.source.get("sender") == self.me:
            return
        elif is_tombstone(event):
            await self.upgrades.upgraded(room)
        elif event.source.get("type") == "m.room.power_levels":
            await self.upgrades.bring_tables(room)
            await self.dispatcher.reopen(f"matrix:{room}")
        elif isinstance(event, nio.RedactionEvent):
            if card := await self.card_at(room, event.redacts):
                del self._cards[event.redacts]
                await self.repost(event.event_id, card[0], card[1].slot)
            await self._pass_on(await self._inputs.of_redaction(room, event.source, event.redacts))
        elif is_arrival(event, event.source.get("sender")):
            await self._welcome(room, event.event_id)
        elif isinstance(event, nio.RoomMemberEvent):
            with suppress(Trouble):
                await self.housekeeping.leave_if_deserted(room)
        elif isinstance(event, nio.MegolmEvent):
            if opened := await self._decrypt(room, event, keys_by):
                await self._event(room, opened, keys_by)
        elif event.source.get("type") == "m.reaction":
            await self._pass_on(await self._inputs.of_reaction(room, event.source))
        elif event.source.get("type") in SAID:
            said = read(event.source["content"])
            if said.relation.rel_type != "m.replace":
                self._scroll.add(said.table(room), event.server_timestamp / 1000)
            await self._pass_on(await self._inputs.of_message(room, event.source))

    async def _arrived(self, room: str, event_id: str) -> None:
        table = f"matrix:{room}"
        if await self.rooms.private_with(room):
            person = self.rooms.person(room, await self.rooms.private_with(room))
            await self.dispatcher.handle(Input(event_id, table, person, "/tables", private=table))
        elif not await self.upgrades.bring_tables(room) and await self.dispatcher.admission.admits(
            table
        ):
            with speaking(await self._language(table)):
                note = phrase(HOW_TO_TAP)
            await self.dispatcher.handle(Input(event_id, table, text=note, signal=Signal.ADDED))

    async def _welcome(self, room: str, event_id: str) -> None:
        """A newcomer may be unable to read what was sent before they came."""
        if self.rooms.hides_its_past(room):
            self.client.invalidate_outbound_session(room)
            for card in await self.live.of(room):
                await self.repost(f"{event_id} {card.slot}", card.table, card.slot)

    async def _decrypt(self, room: str, event: Any, keys_by: float) -> Any:
        if opened := await self._opener.open(room, event, keys_by):
            return opened
        content, is_private = read(event.source["content"]), await self.rooms.private_with(room)
        if not (is_private or await self.dispatcher.admission.admits(f"matrix:{room}")):
            return None
        table = content.table(room)
        quoted = await self.fetch(room, content.replies_to) if content.replies_to else None
        # What may be only chatter is answered once for all that share its keys.
        is_for_us = is_private or (quoted and quoted["sender"] == self.me)
        once = event.event_id if is_for_us else event.session_id
        with speaking(await self._language(table)):
            why = self._opener.excuse(event, self.rooms.person(room, event.sender).name)
        await self.dispatcher.tell(table, f"undecryptable {once}", why)
        return None

    async def _language(self, table: str) -> str:
        return languages.of_stored((await self.dispatcher.tables.load(table)).doc, Input("", table))

    async def card_at(self, room: str, event_id: str) -> tuple[str, CardMark] | None:
        if event_id not in self._cards and (card := await self.live.find(room, event_id)):
            self.remember_card(event_id, card.table, CardMark(card.stamp, card.slot))
        known = self._cards.get(event_id)
        return known if known and chat_of(known[0]) == f"matrix:{room}" else None

    async def _pass_on(self, input: Input | None) -> None:
        if input:
            input.frugal = True
            await self.dispatcher.handle(input)

    async def fetch(self, room: str, event_id: str) -> api.Json | None:
        with suppress(Trouble):
            found = await api.persist(
                lambda: api.by_nio(self.client.room_get_event(room, event_id))
            )
            return dict(found.event.source)
        return None
