"""A sync loop that loses nothing and repeats nothing.

nio's own drops whatever an outage pushes out of a timeline. Here the gap is paged in, and the token
is saved only once all that came before it is committed. What is replayed, the engine has seen.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import nio

from bot.common.tasks import BackgroundTasks, KeyedLocks
from bot.outbound.platform import Barred, Hopeless, Later, Trouble
from bot.platforms.matrix import api
from bot.platforms.matrix.listener import Listener, is_arrival
from bot.store.notes import Notes

log = logging.getLogger(__name__)

POLL_MS = 25_000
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

    async def run(self, since_ms: int, report: Callable[[bool, bool], None]) -> None:
        """`report` is told whether the rooms are known, and whether nothing is left to read."""
        token, first, pause = await self.notes.get(self.note), True, 0.0
        saving: asyncio.Task[None] | None = None
        caught_up = False
        try:
            while True:
                try:
                    timeout = POLL_MS if caught_up else 0 if first or pause else 500
                    batch = await api.by_nio(
                        self.client.sync(timeout, _FILTER, token or None, first)
                    )
                    timelines = await self._whole_timelines(batch, token, since_ms)
                    await self._tend_keys(batch)
                except api.LoggedOut:
                    raise
                except Trouble as trouble:
                    report(not first, caught_up := False)
                    if not pause:
                        log.warning(
                            "The homeserver is not answering (%s). I will keep trying.", trouble
                        )
                    pause = min(15, pause * 2 or 0.5)
                    await asyncio.sleep(trouble.seconds if isinstance(trouble, Later) else pause)
                    continue
                # An answer to the first sync may come from the server's cache, and so be old.
                caught_up = caught_up or (
                    not (first or pause or timelines) and (not saving or saving.done())
                )
                first, pause = False, 0
                report(True, caught_up)
                if batch.next_batch != token:
                    token = batch.next_batch
                    saving = self.tasks.start(
                        self._save(token, saving, self._start(batch, timelines))
                    )
        finally:
            await self.tasks.finish(within=1)

    def _start(self, batch: Any, timelines: dict[str, list[Any]]) -> list[asyncio.Task[None]]:
        async def in_turn(room: str, work: Callable[..., Any], *what: Any) -> None:
            async with self.locks.of(room):
                await work(room, *what)

        hear, rooms = self.listener, batch.rooms
        work = [in_turn(room, hear.left) for room in rooms.leave]
        work += [
            in_turn(room, hear.invited, info.invite_state) for room, info in rooms.invite.items()
        ]
        work += [in_turn(room, hear.events, events) for room, events in timelines.items()]
        return [self.tasks.start(one) for one in work]

    async def _save(
        self, token: str, earlier: asyncio.Task[None] | None, work: list[asyncio.Task[None]]
    ) -> None:
        if waiting := [*work, *filter(None, [earlier])]:
            await asyncio.wait(waiting)
        if not any(task.cancelled() for task in waiting):
            await self.notes.set(self.note, token)

    async def _whole_timelines(self, batch: Any, token: str, since_ms: int) -> dict[str, list[Any]]:
        timelines = {}
        for room, joined in batch.rooms.join.items():
            events, start = list(joined.timeline.events), joined.timeline.prev_batch
            while token and joined.timeline.limited and start and self._arrival(events) is None:
                try:
                    page = await api.by_nio(
                        self.client.room_messages(room, start, token, limit=100)
                    )
                except (Barred, Hopeless):
                    break
                events[:0], start = reversed(page.chunk), page.end if page.chunk else None
            # Nothing said before the bot joined is obeyed; nor before its very first start.
            events = events[self._arrival(events) or 0 :]
            if events := [
                e for e in events if token or e.source.get("origin_server_ts", 0) >= since_ms
            ]:
                timelines[room] = events
        return timelines

    def _arrival(self, events: list[Any]) -> int | None:
        places = [i for i, event in enumerate(events) if is_arrival(event, self.client.user_id)]
        return places[-1] if places else None

    async def _tend_keys(self, batch: Any) -> None:
        client = self.client
        if batch.device_key_count.signed_curve25519 == 0:
            # nio takes a count of none for no count at all, and would never upload more.
            client.olm.uploaded_key_count = 0
        if client.should_upload_keys:
            await api.by_nio(client.keys_upload())
        if client.should_query_keys:
            await api.by_nio(client.keys_query())
        if client.should_claim_keys:
            await api.by_nio(client.keys_claim(client.get_users_for_key_claiming()))
        await api.by_nio(client.send_to_device_messages())
