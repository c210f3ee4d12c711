"""What a member's message, edit or reaction asks of a table."""

import json
import re
from typing import NamedTuple, Protocol

import msgspec

from bot.chat import ANY_MENU, Input, chat_of, thread_of
from bot.engine.cards.choice import EMOJI
from bot.inbound.chatter import NOT_TEXT, hear
from bot.inbound.dispatcher import Dispatcher
from bot.platforms.matrix.api import Json
from bot.platforms.matrix.cards import LiveCards, Tap
from bot.platforms.matrix.messages import CardMark, Content, read
from bot.platforms.matrix.rooms import Rooms
from bot.text import message
from bot.text.spans import N_

# Sent by itself, with no reply, this answers the speaker's open menu. Words might be chatter.
_NUMBER = re.compile(r"[-+−]?\d[\dd+\- ]{0,20}[.)]?\ufe0f?\u20e3?")
_DIGIT = re.compile(r"([1-9])[.)]?\ufe0f?\u20e3?")
# A second tap takes a reaction back. For these, which only show something, that counts as a tap.
_AGAIN = "🎩➡⏳"
_HOW_TO_IMPORT = N_(
    "Send an exported file with /import as its caption, or reply to one with /import."
)


class Events(Protocol):
    live: LiveCards

    async def fetch(self, room: str, event_id: str) -> Json | None: ...

    async def card_at(self, room: str, event_id: str) -> tuple[str, CardMark] | None: ...


class _Message(NamedTuple):
    """As it now reads, and as it was first sent."""

    content: Content
    first: Json


class Inputs:
    def __init__(self, dispatcher: Dispatcher, rooms: Rooms, events: Events) -> None:
        self.dispatcher, self.rooms, self.events = dispatcher, rooms, events
        self.me: str = rooms.client.user_id

    async def of_reaction(self, room: str, event: Json) -> Input | None:
        relation = msgspec.convert(event["content"], Content).relation
        emoji = relation.key.replace("\ufe0f", "").rstrip("🏻🏼🏽🏾🏿")
        if emoji not in EMOJI:
            return None
        person, private = self.rooms.person(room, event["sender"]), ""
        if card := await self.events.card_at(room, relation.event_id):
            table, stamp = card[0], str(card[1].stamp)
            if emoji in _AGAIN:
                made = Tap(event["event_id"], event["sender"], emoji)
                await self.events.live.tapped(room, relation.event_id, made)
        elif not (target := await self._ours(room, relation.event_id)):
            return None
        elif target.card:
            table, stamp = target.table(room), str(target.card.stamp)
        elif target.menu:
            private = await self._private(room)
            table, stamp = private or target.menu.table, target.menu.key
        else:
            return None
        tap = f"{stamp}:@{emoji}"
        return Input(event["event_id"], table, person, tap=tap, private=private) if table else None

    async def of_redaction(self, room: str, event: Json, redacts: str) -> Input | None:
        for card in await self.events.live.of(room):
            for tap in card.taps:
                if (tap.event, tap.by) == (redacts, event["sender"]):
                    person, data = self.rooms.person(room, tap.by), f"{card.stamp}:@{tap.emoji}"
                    return Input(event["event_id"], card.table, person, tap=data)
        return None

    async def of_message(self, room: str, event: Json) -> Input | None:
        if not (said := await self._as_it_reads(room, event)):
            return None
        content, first = said
        names = self._our_names(room, content)
        text, mentions_us = content.said(names) if content.has_words else ("", False)
        text, private = text.encode(errors="replace").decode(), await self._private(room)
        quoted = await self.events.fetch(room, content.replies_to) if content.replies_to else None
        to_us = bool(quoted and quoted["sender"] == self.me)
        files = [e["content"] for e in (first, quoted) if e and self._has_a_file(e)]
        is_a_number = not quoted and _NUMBER.fullmatch(text.strip())
        input = Input(
            event["event_id"],
            private or content.table(room),
            self.rooms.person(room, event["sender"]),
            text,
            private=private,
            message=first["event_id"],
            title=self.rooms.title(room),
            mentions=tuple(
                (words, self.rooms.person(room, user))
                for user, words in content.pills
                if user.startswith("@") and user != self.me and " " not in user
            ),
            replied_to=self.rooms.person(room, quoted["sender"]) if quoted and not to_us else None,
            attachment=json.dumps(files[0]) if files else "",
            replies_to=content.replies_to if to_us else "",
            answers=ANY_MENU if private or mentions_us or is_a_number else "",
            sent=first["origin_server_ts"] / 1000,
            edited=0 if first is event else event["origin_server_ts"] / 1000,
        )
        if not (content.has_words or input.edited):
            is_an_export = content.msgtype == "m.file" and content.body.endswith(".json")
            input.unreadable = _HOW_TO_IMPORT if is_an_export else NOT_TEXT
        ours = {name.casefold() for name in names}
        addressed = bool(private or mentions_us or to_us)
        if not hear(input, addressed, lambda name: name.casefold() in ours, content.quotes(text)):
            return None
        await self._as_a_tap(room, input)
        await self._out_of_the_thread(room, input)
        return input

    async def _as_it_reads(self, room: str, event: Json) -> _Message | None:
        if not event["content"]:
            # It was redacted before we fetched it.
            return None
        content, first = read(event["content"]), event
        if content.relation.rel_type == "m.replace":
            original = await self.events.fetch(room, content.relation.event_id)
            # Clients show no edit of another's message, of a redacted one, or of an edit.
            if not (original and original["content"] and content.new_content):
                return None
            if original["sender"] != event["sender"]:
                return None
            first, content = original, content.new_content
            content.relation = read(first["content"]).relation
        return _Message(content, first) if content.may_be_a_command else None

    def _has_a_file(self, event: Json) -> bool:
        kind = event["content"].get("msgtype")
        # A map of ours is no picture to put under one.
        return bool(kind == "m.file" or (kind == "m.image" and event["sender"] != self.me))

    async def _as_a_tap(self, room: str, input: Input) -> None:
        """A digit in reply to a card is that card's numbered reaction."""
        digit = input.replies_to and not input.edited and _DIGIT.fullmatch(input.text.strip())
        if digit and (card := await self.events.card_at(room, input.replies_to)):
            input.table, input.tap = card[0], f"{card[1].stamp}:@{digit[1]}\u20e3"
            input.text = input.replies_to = ""

    async def _out_of_the_thread(self, room: str, input: Input) -> None:
        """A thread under one of our messages is about the room's fight, unless it has its own."""
        root = thread_of(input.table)
        if not root or input.tap or message.name_of(input.text) == "fight":
            return
        if not await self.rooms.is_kept(input.table) and await self._ours(room, root):
            input.table, input.message = chat_of(input.table), f"{input.message} {root}"

    async def _ours(self, room: str, event_id: str) -> Content | None:
        found = await self.events.fetch(room, event_id)
        is_ours = found and found["sender"] == self.me
        return msgspec.convert(found["content"], Content) if found and is_ours else None

    async def _private(self, room: str) -> str:
        return f"matrix:{room}" if await self.rooms.private_with(room) else ""

    def _our_names(self, room: str, content: Content) -> list[str]:
        pills = [words for user, words in content.pills if user == self.me]
        return [
            self.me,
            self.rooms.person(room, self.me).name,
            self.me[1:].partition(":")[0],
            *pills,
        ]
