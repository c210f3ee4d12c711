"""Matrix, as the engine and the courier see it."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any
from urllib.parse import quote
from zlib import crc32

from cachetools import TTLCache

from bot.chat import Access, Input, Kind, Post, Want, native, platform_of, thread_of
from bot.common.backoff import Backoff
from bot.common.config import MatrixConfig
from bot.common.tasks import KeyedLocks
from bot.features.maps.pictures import Drawn
from bot.inbound.dispatcher import Dispatcher
from bot.outbound.pacing import Pacer
from bot.outbound.platform import Barred, Hopeless, Muted, Platform, Trouble, Unreachable
from bot.platforms import files
from bot.platforms.matrix import api, checkup, keys, media, render
from bot.platforms.matrix.cards import LiveCard
from bot.platforms.matrix.listener import Listener
from bot.platforms.matrix.rooms import Rooms
from bot.platforms.matrix.session import Account
from bot.platforms.matrix.sync import DEAF_AFTER, Sync
from bot.text.spans import Refusal, say

log = logging.getLogger(__name__)

# Seconds, lest a server that takes each login and then refuses it be hammered.
SESSIONS_APART = 5
# Out of reach for this many seconds, the homeserver was probably down for the players too.
OUTAGE = 110


def _once(table: str, post: Post) -> str:
    """A transaction id. One input, such as the bot's return, gives each thread the same slots."""
    thread = thread_of(table)
    return f"{post.slot}.{crc32(thread.encode()):x}" if thread else post.slot


class MatrixPacer(Pacer):
    """Servers differ, so we learn the limit by meeting it. It is the account's, over all rooms."""

    def limited_with(self, chat: str) -> str:
        return platform_of(chat)


class Matrix(Platform):
    name = "matrix"
    # The key store is one process's at a time.
    needs_one_worker = True
    tidies_last = True
    # Matrix keeps what is sent while the bot is down, however long that lasts.
    drops_taps_after = 1e9

    def __init__(self, config: MatrixConfig, folder: Path) -> None:
        self.account = Account(config, folder)
        self.account.health = self.health
        self.pacer = MatrixPacer()
        self.client: Any = None
        self._sync: Sync | None = None
        self._locks = KeyedLocks()
        # No one can delete an upload, so one whose event must wait is not made again.
        self._uploaded = TTLCache[tuple[str, bool], api.Json](1000, 3600)
        self._started_ms = int(time.time() * 1000)

    async def check(self) -> list[str]:
        return await checkup.findings(self.account)

    async def bot_id(self) -> str:
        return await self.account.whose()

    async def probe(self) -> None:
        client = self.account.client()
        try:
            await api.get(client, "/_matrix/client/versions")
        finally:
            await client.close()

    async def has_unread(self, table: str) -> bool:
        return self._sync is not None and self._sync.has_unread(native(table))

    async def open(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    async def listen(self) -> None:
        behind_since = time.monotonic()

        def report(knows_the_rooms: bool, caught_up: bool) -> None:
            nonlocal behind_since
            if self.caught_up:
                behind_since = time.monotonic()
            elif time.monotonic() - behind_since > OUTAGE:
                self.drops_taps_after = OUTAGE
            self.can_send, self.caught_up = knows_the_rooms, caught_up

        try:
            while True:
                await self._connect()
                began = time.monotonic()
                try:
                    await self._serve(self.client, report)
                finally:
                    report(False, False)
                    await self.close()
                await asyncio.sleep(began + SESSIONS_APART - time.monotonic())
        finally:
            self.health.problem("deaf", "")

    async def close(self) -> None:
        if self.client:
            await self.client.close()

    async def fetch(self, want: Want, key: str, input: Input) -> Any:
        room = native(input.table)
        try:
            if want is Want.ACCESS:
                # A timer can ring before the first login.
                return await self.rooms.access(room, native(key)) if self._sync else Access.UNKNOWN
            if want is Want.IS_ADMIN and input.user:
                return await self.rooms.is_admin(room, native(input.user.id))
            if want in files.BYTES and input.attachment:
                return await media.download(self.client, json.loads(input.attachment), want)
        except Trouble:
            raise Refusal("The homeserver did not answer me just now. Try that again.") from None
        return self.rooms.find(room, key) if want is Want.PERSON else None

    def is_worth_sending(self, post: Post) -> bool:
        return post.kind is not Kind.OVERFLOW and super().is_worth_sending(post)

    def chores(self, post: Post, done: list[str]) -> list[str]:
        wanted = [f"react {emoji} {post.to}".rstrip() for emoji in render.seeds(post)]
        return [seed for seed in wanted if seed not in done] + super().chores(post, done)

    async def send(self, table: str, post: Post) -> tuple[str, bool]:
        if post.deletes:
            await self._redact_theirs(table, post)
            return post.deletes, True
        room = await self._room_for(table, post.to)
        if post.react:
            # The room may allow no reactions, or the message may be gone: then it is said.
            with suppress(Hopeless, Muted):
                asked = post.reply_to.partition(" ")[0]
                return await self._react(room, asked, post.react), True
        content = render.message(table, post, self.client.user_id)
        if post.file:
            content |= await media.of_file(self.client, *post.file, self._joined(room).encrypted)
        # A transaction id that comes again returns the first event: sends are exactly-once.
        event_id = await self._put(room, "m.room.message", content, _once(table, post))
        self.scroll.add(post.to or table, is_card=post.kind is Kind.CARD)
        if post.kind is Kind.CARD:
            await self.listener.keep_card(LiveCard(table, event_id, post.stamp, post.slot))
        if post.fresh or post.kind not in (Kind.CARD, Kind.HISTORY):
            return event_id, True
        return event_id, (await self._content_of(room, event_id)).get("body") == content["body"]

    async def send_picture(self, table: str, post: Post, drawn: Drawn) -> str:
        """Always a new event: some clients go on showing an image that has been edited."""
        room, once = await self._room_for(table, post.to), _once(table, post)
        key = once, self._joined(room).encrypted
        if not (image := self._uploaded.get(key)):
            image = self._uploaded[key] = await media.of_image(self.client, drawn, key[1])
        content = render.message(table, post, self.client.user_id) | image
        content["body"] = content["body"] or image["filename"]
        event_id = await self._put(room, "m.room.message", content, once)
        self._uploaded.pop(key, None)
        self.scroll.add(post.to or table)
        return event_id

    async def edit(self, table: str, message: str, post: Post, version: int) -> None:
        room, listener = await self._room_for(table, post.to), self.listener
        if post.kind is not Kind.CARD:
            await listener.live.drop(room, message)
        elif not listener.has_met(message):
            # The server takes edits of a redacted event, though no client shows them.
            if not await self._content_of(room, message):
                await listener.repost(f"redacted {message}", table, post.slot)
                return
            await listener.keep_card(LiveCard(table, message, post.stamp, post.slot))
        content = render.edit(table, message, post, self.client.user_id)
        await self._put(room, "m.room.message", content, f"{_once(table, post)}.{version}")

    async def delete(self, table: str, message: str, post: Post) -> None:
        """A redaction would leave a stub that says only that something was deleted."""
        stub = Post(post.kind, post.upshot or say("·"), slot=post.slot, to=post.to)
        await self.edit(table, message, stub, 0)

    async def do_chore(self, table: str, message: str, chore: str) -> None:
        verb, emoji, to = [*chore.split(" ", 2), "", ""][:3]
        room = await self._room_for(table, to)
        with suppress(Barred):
            if verb == "react":
                await self._react(room, message, emoji)
                return
            path, pinned = ("rooms", room, "state", "m.room.pinned_events"), []
            with suppress(Hopeless):
                pinned = (await api.raw(self.client, "GET", *path)).get("pinned", [])
            pinned = [event for event in pinned if event != message] + [message] * (verb == "pin")
            await api.raw(self.client, "PUT", *path, body={"pinned": pinned})

    async def _redact_theirs(self, table: str, post: Post) -> None:
        room, event = native(table), post.deletes.partition(" ")[0]
        self._joined(room)
        where = f"rooms/{quote(room, safe='')}/relations/{quote(event, safe='')}/m.replace"
        try:
            # Each edit is an event of its own, which keeps its words when the first is redacted.
            edits = (await api.get(self.client, f"/_matrix/client/v1/{where}?limit=20"))["chunk"]
            for one in (*(edit["event_id"] for edit in edits), event):
                await api.raw(self.client, "PUT", "rooms", room, "redact", one, one, body={})
        except (Barred, Hopeless):
            await self.dispatcher.not_deleted(table, post)

    async def _connect(self) -> None:
        def failed(trouble: Exception, tries: int) -> None:
            if tries == 1:
                log.warning("%s I will keep trying.", trouble)
            if time.monotonic() - began > DEAF_AFTER:
                self.health.problem("deaf", f"I cannot log in. {trouble}")

        began = time.monotonic()
        self.client = await Backoff(1, 30).retry(self.account.connect, Trouble, failed=failed)
        # Before anyone is asked for keys. Whatever stands in the way is met again, and told, later.
        with suppress(Trouble):
            await self.account.signer(self.client).sign(self.account.config.password)
        self.rooms = Rooms(self.client, self.dispatcher.notes, self.dispatcher.tables)
        self.listener = Listener(self.client, self.dispatcher, self.rooms, self.send, self.scroll)
        log.info("Serving Matrix as %s.", self.client.user_id)

    async def _serve(self, client: api.Client, report: Callable[[bool, bool], None]) -> None:
        """Until this login is of no more use."""
        sync = self._sync = Sync(client, self.dispatcher.notes, self.listener)
        signer = self.account.signer(client)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(sync.run(self._started_ms, report))
                tasks.create_task(keys.tend(client, sync.synced))
                tasks.create_task(self.listener.invitations.keep_trying())
                tasks.create_task(self.listener.housekeeping.run(sync.has_caught_up))
                tasks.create_task(signer.sign_when_allowed(self.account.config.password))
                tasks.create_task(client.until_logged_out())
        except* api.LoggedOut:
            log.info("The homeserver no longer takes my token, so I am logging in again.")
        except* keys.Rejected:
            self.account.set_the_keys_aside()

    async def _room_for(self, table: str, to: str) -> str:
        return await self.rooms.private_room(to) if to else native(table)

    async def _react(self, room: str, message: str, emoji: str) -> str:
        once = blake2b(f"{message}{emoji}".encode(), digest_size=8).hexdigest()
        return await self._put(room, "m.reaction", render.reaction(message, emoji), once)

    async def _put(self, room: str, kind: str, content: api.Json, transaction: str) -> str:
        # Threads share their room's session, which must not change hands half way.
        async with self._locks.of(room):
            client = self.client
            if self._joined(room).encrypted:
                await keys.share(client, room)
            try:
                sent = await api.by_nio(client.room_send(room, kind, content, transaction, True))
            except Barred as refusal:
                # If the bot was removed instead, the next sync says so.
                raise Muted(await self._why_refused(room, refusal)) from None
        return str(sent.event_id)

    async def _why_refused(self, room: str, refusal: Barred) -> str:
        with suppress(Trouble):
            if not (await self.rooms.powers(room)).let_speak(self.client.user_id):
                return "its power level there is too low"
        return f"the homeserver says {refusal}"

    def _joined(self, room: str) -> Any:
        if not self.can_send:
            raise Unreachable("logging in again")
        if room not in self.client.rooms:
            raise Barred("not in the room")
        return self.client.rooms[room]

    async def _content_of(self, room: str, event_id: str) -> api.Json:
        """Empty if it is redacted, or no longer there."""
        with suppress(Hopeless):
            found = await api.by_nio(self.client.room_get_event(room, event_id))
            return dict(found.event.source["content"])
        return {}
