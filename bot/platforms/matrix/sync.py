"""A sync loop that loses nothing and repeats nothing.

nio's own drops whatever an outage pushes out of a timeline. Here the gap is paged in, and the token
is saved only once all that came before it is committed. What is replayed, the engine has seen.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import nio

from bot.common.backoff import Backoff
from bot.common.tasks import BackgroundTasks, KeyedLocks
from bot.outbound.platform import Barred, Hopeless, Trouble
from bot.platforms.matrix import api
from bot.platforms.matrix.listener import Listener, is_arrival
from bot.store.notes import Notes

log = logging.getLogger(__name__)

POLL_MS = 25_000
PAGE_TRIES = 12
# Seconds without a sync, after which the host is told. Other calls may be answered all the while.
DEAF_AFTER = 50
_DEAF = "The homeserver does not answer /sync. Check it, and any proxy in front of it."
_NOTHING = {"not_types": ["*"]}
_FILTER = {
    "presence": _NOTHING,
    "account_data": _NOTHING,
    "room": {"ephemeral": _NOTHING, "account_data": _NOTHING, "timeline": {"limit": 50}},
}


class Sync:
    def __init__(self, client: nio.AsyncClient, notes: Notes, listener: Listener) -> None:
        self.client, self.notes, self.listener = client, notes, listener
        self.note = f"matrix:{client.user_id} sync"
        self.locks, self.tasks = KeyedLocks(), BackgroundTasks()
        self.synced, self.has_caught_up = asyncio.Event(), asyncio.Event()
        self._lost_token = ""
        self._unread: Counter[str] = Counter()
        self._answering, self._heard_at = True, time.monotonic()

    def has_unread(self, room: str) -> bool:
        return room in self._unread

    async def run(self, since_ms: int, report: Callable[[bool, bool], None]) -> None:
        """`report` is told whether the rooms are known, and whether nothing is left to fetch."""
        token, first, caught_up = await self.notes.get(self.note), True, False
        saving: asyncio.Task[None] | None = None

        async def sync() -> Any:
            nonlocal token
            timeout = POLL_MS if caught_up else 0 if first else 500
            try:
                return await api.by_nio(self.client.sync(timeout, _FILTER, token or None, first))
            except Hopeless:
                # It does not know the token: its database may have been restored.
                self._lost_token = token or self._lost_token
                token = self.client.next_batch = ""
                raise

        def failed(trouble: Exception, tries: int) -> None:
            nonlocal caught_up
            self._answering = caught_up = False
            report(not first, False)
            if tries == 1:
                log.warning("The homeserver is not answering (%s). I will keep trying.", trouble)
            if time.monotonic() - self._heard_at > DEAF_AFTER:
                self.client.health.problem("deaf", _DEAF)

        try:
            while True:
                batch = await Backoff(0.5, 15).retry(sync, Trouble, api.LoggedOut, failed)
                self._heard(batch)
                # An answer may come from the server's cache, so only an empty one is surely new.
                news = any(joined.timeline.events for joined in batch.rooms.join.values())
                caught_up, first = caught_up or not (first or news), False
                report(True, caught_up)
                if caught_up and not self._unread:
                    self.has_caught_up.set()
                if batch.next_batch != token:
                    work, token = self._start(batch, token, since_ms), batch.next_batch
                    saving = self.tasks.start(self._save(token, saving, work))
        finally:
            await self.tasks.finish(within=1)

    def _heard(self, batch: Any) -> None:
        self._answering, self._heard_at = True, time.monotonic()
        self.client.health.problem("deaf", "")
        if batch.device_key_count.signed_curve25519 == 0:
            # nio takes a count of none for no count at all, and would never upload more.
            self.client.olm.uploaded_key_count = 0
        for room, joined in batch.rooms.join.items():
            self.listener.upgrades.notice(room, [*joined.state, *joined.timeline.events])
        self.synced.set()

    def _start(self, batch: Any, token: str, since_ms: int) -> list[asyncio.Task[None]]:
        hear, rooms = self.listener, batch.rooms
        work = [self._queue(room, hear.left) for room in rooms.leave]
        work += [
            self._queue(room, hear.invitations.answer, i.invite_state)
            for room, i in rooms.invite.items()
        ]
        return work + [
            self._queue(room, self._read, joined.timeline, token, since_ms)
            for room, joined in rooms.join.items()
        ]

    def _queue(self, room: str, work: Callable[..., Any], *what: Any) -> asyncio.Task[None]:
        """Each room's work runs in order, and waits for no other room's."""

        async def in_turn() -> None:
            try:
                async with self.locks.of(room):
                    await work(room, *what)
            finally:
                self._unread -= Counter([room])

        self._unread[room] += 1
        return self.tasks.start(in_turn())

    async def _save(
        self, token: str, earlier: asyncio.Task[None] | None, work: list[asyncio.Task[None]]
    ) -> None:
        if waiting := [*work, *filter(None, [earlier])]:
            await asyncio.wait(waiting)
        if not any(task.cancelled() for task in waiting):
            await self.notes.set(self.note, token)

    async def _read(self, room: str, timeline: Any, token: str, since_ms: int) -> None:
        events, start = list(timeline.events), timeline.prev_batch
        while token and timeline.limited and start and self._arrival(events) is None:
            if not (page := await self._page(room, start, token)):
                await self.listener.missed(room, token)
                break
            events[:0], start = reversed(page.chunk), page.end if page.chunk else None
        # Nothing said before the bot joined is obeyed; nor before its very first start.
        events = events[self._arrival(events) or 0 :]
        if not token:
            events = [e for e in events if e.source.get("origin_server_ts", 0) >= since_ms]
            if self._lost_token:
                await self.listener.missed(room, self._lost_token)
        await self.listener.events(room, events)

    async def _page(self, room: str, start: str, token: str) -> Any:
        """Outlasts any outage, but not a server that answers for every room but this."""

        def page() -> Any:
            return api.by_nio(self.client.room_messages(room, start, token, limit=100))

        while True:
            try:
                return await Backoff(0.5, 15, PAGE_TRIES).retry(page, Trouble, (Barred, Hopeless))
            except Trouble as trouble:
                if self._answering or isinstance(trouble, Barred | Hopeless):
                    log.warning("I cannot read all that I missed in %s (%s).", room, trouble)
                    return None

    def _arrival(self, events: list[Any]) -> int | None:
        places = [i for i, event in enumerate(events) if is_arrival(event, self.client.user_id)]
        return places[-1] if places else None
