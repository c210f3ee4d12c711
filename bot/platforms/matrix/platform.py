"""Matrix, as the engine and the courier see it."""

import asyncio
import json
import logging
import time
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import nio
from nio.crypto import attachments

from bot.chat import IMPORT_BYTES, Input, Kind, Post, Want, native, platform_of
from bot.chat.text import Refusal
from bot.common.config import MatrixConfig, Misconfigured
from bot.common.tasks import KeyedLocks
from bot.inbound.engine import Engine
from bot.outbound.pacing import Pacer
from bot.outbound.platform import Barred, Hopeless, Platform, Trouble, Unreachable
from bot.platforms.matrix import api, render
from bot.platforms.matrix.listener import Listener
from bot.platforms.matrix.messages import CardMark
from bot.platforms.matrix.rooms import Rooms
from bot.platforms.matrix.session import Account
from bot.platforms.matrix.sync import Sync

log = logging.getLogger(__name__)

SEEDS = 3


class MatrixPacer(Pacer):
    """Servers differ, so we learn the limit by meeting it. It is the account's, over all rooms."""

    def limited_with(self, chat: str) -> str:
        return platform_of(chat)


class Matrix(Platform):
    name = "matrix"
    # The key store is one process's at a time.
    needs_one_worker = True

    def __init__(self, config: MatrixConfig, folder: Path) -> None:
        self.account = Account(config, folder)
        self.pacer = MatrixPacer()
        self.client: Any = None
        self._locks = KeyedLocks()
        self._started_ms = int(time.time() * 1000)

    async def check(self) -> list[str]:
        session = await self.account.log_in()
        notes = [f"Matrix: {session.user}, device {session.device}."]
        if await self.account.has_lost_keys(session):
            if not self.account.config.password:
                raise Misconfigured(self.account.lost_keys)
            notes.append("Its key store is lost. At its next start the bot will make a new device.")
        return notes

    async def open(self, engine: Engine) -> None:
        self.engine = engine

    async def listen(self) -> None:
        def report(knows_the_rooms: bool, caught_up: bool) -> None:
            self.can_send, self.caught_up = knows_the_rooms, caught_up

        while True:
            await self._connect()
            try:
                with suppress(api.LoggedOut):
                    await Sync(self.client, self.engine.notes, self.listener).run(
                        self._started_ms, report
                    )
            finally:
                report(False, False)
                await self.close()

    async def close(self) -> None:
        if self.client:
            await self.client.close()

    async def fetch(self, want: Want, key: str, input: Input) -> Any:
        room = native(input.table)
        try:
            if want is Want.IS_ADMIN and input.user:
                return await self.rooms.is_admin(room, native(input.user.id))
            if want is Want.FILE and input.attachment:
                return await self._download(json.loads(input.attachment))
        except Trouble:
            raise Refusal("The homeserver did not answer me just now. Try that again.") from None
        return self.rooms.find(room, key) if want is Want.PERSON else None

    def is_worth_sending(self, post: Post) -> bool:
        return post.kind is not Kind.OVERFLOW and super().is_worth_sending(post)

    def chores(self, post: Post, done: list[str]) -> list[str]:
        # ✅ comes last, but is never the one left out: every turn needs it.
        wanted = [f"react {r.emoji}" for r in post.reactions if r.seeded and r.emoji != "✅"]
        last = [f"react {r.emoji}" for r in post.reactions if r.seeded and r.emoji == "✅"]
        seeds = [seed for seed in wanted[: SEEDS - len(last)] + last if seed not in done]
        room = SEEDS - sum(chore.startswith("react") for chore in done)
        return seeds[: max(0, room)] + super().chores(post, done)

    async def send(self, table: str, post: Post) -> tuple[str, bool]:
        room = await self.rooms.private_room(post.to) if post.to else native(table)
        content = render.message(table, post, self.client.user_id)
        if post.file:
            content |= await self._upload(room, *post.file)
        # A transaction id that comes again returns the first event: sends are exactly-once.
        event_id = await self._put(room, "m.room.message", content, post.slot)
        if post.kind is Kind.CARD:
            self.listener.remember_card(event_id, table, CardMark(post.stamp, post.slot))
        if post.fresh or post.kind not in (Kind.CARD, Kind.HISTORY):
            return event_id, True
        there = await self.listener.fetch(room, event_id)
        return event_id, there is not None and there["content"].get("body") == content["body"]

    async def edit(self, table: str, message: str, post: Post, version: int) -> None:
        content = render.edit(message, post, self.client.user_id)
        await self._put(native(table), "m.room.message", content, f"{post.slot}.{version}")

    async def do_chore(self, table: str, message: str, chore: str) -> None:
        room, (verb, _, emoji) = native(table), chore.partition(" ")
        with suppress(Barred):
            if verb == "react":
                relation = {"rel_type": "m.annotation", "event_id": message, "key": emoji}
                once = blake2b(f"{message}{emoji}".encode(), digest_size=8).hexdigest()
                await self._put(room, "m.reaction", {"m.relates_to": relation}, once)
                return
            path, pinned = ("rooms", room, "state", "m.room.pinned_events"), []
            with suppress(Hopeless):
                pinned = (await api.raw(self.client, "GET", *path)).get("pinned", [])
            pinned = [event for event in pinned if event != message] + [message] * (verb == "pin")
            await api.raw(self.client, "PUT", *path, body={"pinned": pinned})

    async def _connect(self) -> None:
        pause = 0
        while True:
            try:
                self.client = await self.account.connect()
                break
            except Trouble as trouble:
                if not pause:
                    log.warning("%s I will keep trying.", trouble)
                await asyncio.sleep(pause := min(60, pause * 2 or 1))
        self.rooms = Rooms(self.client, self.engine.notes)
        self.listener = Listener(self.client, self.engine, self.rooms)
        log.info("Serving Matrix as %s.", self.client.user_id)

    async def _put(self, room: str, kind: str, content: api.Json, transaction: str) -> str:
        if room not in self.client.rooms:
            raise Barred("not in the room")
        # Threads share their room's session, which must not change hands half way.
        async with self._locks.of(room):
            if self.client.rooms[room].encrypted:
                await self._share_keys(room)
            sent = await api.by_nio(self.client.room_send(room, kind, content, transaction, True))
        return str(sent.event_id)

    async def _share_keys(self, room: str) -> None:
        client, olm = self.client, self.client.olm
        if not client.rooms[room].members_synced:
            await api.by_nio(client.joined_members(room))
        if client.should_query_keys:
            await api.by_nio(client.keys_query())
        if not olm.should_share_group_session(room):
            return
        try:
            await api.by_nio(client.share_group_session(room, ignore_unverified_devices=True))
        finally:
            # After a failure nio would leave this set, and every later send waiting on it.
            client.sharing_session.pop(room, None)
        # It also counts a session as shared when the sharing failed.
        session = olm.outbound_group_sessions[room]
        for user in client.rooms[room].users:
            for device in client.device_store.active_user_devices(user):
                told = (user, device.id) in session.users_shared_with | session.users_ignored
                if (
                    not told
                    and device.id != client.device_id
                    and olm.session_store.get(device.curve25519)
                ):
                    client.invalidate_outbound_session(room)
                    raise Unreachable("a room key was not delivered")

    async def _upload(self, room: str, name: str, text: str) -> api.Json:
        if room not in self.client.rooms:
            raise Barred("not in the room")
        data, kind = text.encode(), "application/json" if name.endswith("json") else "text/plain"
        content = {
            "msgtype": "m.file",
            "filename": name,
            "info": {"mimetype": kind, "size": len(data)},
        }
        if not self.client.rooms[room].encrypted:
            return content | {"url": await api.upload(self.client, data)}
        sealed, keys = attachments.encrypt_attachment(data)
        return content | {"file": keys | {"url": await api.upload(self.client, sealed)}}

    async def _download(self, content: api.Json) -> bytes:
        try:
            sealed = content.get("file")
            data = await api.download(self.client, str((sealed or content)["url"]), IMPORT_BYTES)
            if not sealed or len(data) > IMPORT_BYTES:
                return data
            key, digest = sealed["key"]["k"], sealed["hashes"]["sha256"]
            return bytes(attachments.decrypt_attachment(data, key, digest, sealed["iv"]))
        except (KeyError, TypeError, ValueError, nio.EncryptionError):
            raise Refusal("I cannot open that file. Send it again.") from None
