"""Long polling that acknowledges an update only once it is in the store.

python-telegram-bot's own `Updater` acknowledges as soon as an update is in a queue in memory.

Telegram takes one offset for all chats, so an update that is slow to be committed would hold back
every later one. After a short while it is set aside in the store, and acknowledged from there.
"""

import asyncio
import json
import logging
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from bot.common.backoff import Backoff
from bot.common.tasks import BackgroundTasks
from bot.outbound.platform import Trouble
from bot.platforms.telegram import updates
from bot.platforms.telegram.api import POLL_SECONDS, Api, BadToken
from bot.store.inbox import Inbox

log = logging.getLogger(__name__)

BATCH = 100
# How long a slow chat may keep the next batch from being fetched. Asked again for the same offset
# within half a second, Telegram would give only one update.
PATIENCE = 0.6
_SET_ASIDE_AFTER = 2.0
# With this many set aside, it is not one chat that is slow, and the rest can wait at Telegram.
_MOST_SET_ASIDE, _MOST_BYTES_ASIDE = 10_000, 32_000_000
_RIVAL_SECONDS = 60

Handle = Callable[[dict[str, Any]], Coroutine[Any, Any, None]]


class _Taken(NamedTuple):
    update: dict[str, Any]
    task: asyncio.Task[None]
    at: float


async def poll(
    api: Api, handle: Handle, report: Callable[[bool], None], inbox: Inbox | None = None
) -> None:
    """`report` is told whether everything sent so far has been handled, or is in the inbox."""
    poller = _Poller(api, handle, report, inbox)
    try:
        await poller.run()
    finally:
        api.health.problem("polling", "")
        await poller.tasks.finish(within=1)


async def drain(inbox: Inbox, handle: Handle) -> None:
    """For a bot that has gone over to a webhook, with updates still set aside."""
    for chat, number, body in await inbox.all():
        await handle(json.loads(body))
        await inbox.remove(chat, number)


class _Poller:
    def __init__(
        self, api: Api, handle: Handle, report: Callable[[bool], None], inbox: Inbox | None
    ) -> None:
        self.api, self.handle, self.report, self.inbox = api, handle, report, inbox
        self.tasks = BackgroundTasks()
        # Not yet acknowledged. No lasting high-water mark: after a week of silence the ids start
        # again at random.
        self.taken: dict[int, _Taken] = {}
        # With the size of each.
        self.aside: dict[int, int] = {}
        # How many of each chat's updates are in the inbox.
        self.behind = Counter[str]()
        self.caught_up, self.rival_until = False, 0.0

    async def run(self) -> None:
        for chat, number, body in await self.inbox.all() if self.inbox else ():
            self._follow(chat, number, len(body), self.tasks.start(self.handle(json.loads(body))))
        while True:
            waiting = self._unfinished()
            offset = min(waiting) if waiting else max(self.taken) + 1 if self.taken else None
            batch = await Backoff(0.25, 15).retry(
                partial(self._fetch, offset), on=Trouble, failed=self._recover
            )
            self._take(batch, offset or 0)
            await self._see_through()
            # A batch of one may have been cut short, so it cannot show that the backlog is over.
            is_proof = len(batch) != 1 and not self._unfinished()
            self.caught_up = len(batch) < BATCH and (self.caught_up or is_proof)
            self.report(self.caught_up)
            if time.monotonic() > self.rival_until:
                self.api.health.problem("polling", "")

    async def _fetch(self, offset: int | None) -> Any:
        return await self.api.call(
            "getUpdates",
            offset=offset,
            limit=BATCH,
            timeout=POLL_SECONDS if self.caught_up else 0,
            allowed_updates=updates.KINDS,
        )

    def _take(self, batch: list[dict[str, Any]], offset: int) -> None:
        self.taken = {number: taken for number, taken in self.taken.items() if number >= offset}
        for update in batch:
            if isinstance(number := update.get("update_id"), int) and number not in self.taken:
                task = self.tasks.start(self.handle(update))
                self.taken[number] = _Taken(update, task, time.monotonic())

    def _unfinished(self) -> dict[int, _Taken]:
        return {n: t for n, t in self.taken.items() if not t.task.done() and n not in self.aside}

    async def _see_through(self) -> None:
        if self.behind:
            # Chatter is done with at once. The rest of a slow chat's is not worth waiting for.
            await asyncio.sleep(0)
            await self._set_aside(lambda taken: updates.chat_in(taken.update) in self.behind)
        if waiting := self._unfinished():
            await asyncio.wait([taken.task for taken in waiting.values()], timeout=PATIENCE)
            await self._set_aside(lambda taken: time.monotonic() - taken.at > _SET_ASIDE_AFTER)

    async def _set_aside(self, is_slow: Callable[[_Taken], bool]) -> None:
        slow = {number: taken for number, taken in self._unfinished().items() if is_slow(taken)}
        if not slow or not self.inbox or len(self.aside) >= _MOST_SET_ASIDE:
            return
        if sum(self.aside.values()) >= _MOST_BYTES_ASIDE:
            return
        entries = [(updates.chat_in(t.update), n, json.dumps(t.update)) for n, t in slow.items()]
        await self.inbox.add(entries)
        for chat, number, body in entries:
            self._follow(chat, number, len(body), slow[number].task)

    def _follow(self, chat: str, number: int, size: int, task: asyncio.Task[None]) -> None:
        async def clear_when_done() -> None:
            assert self.inbox
            await task
            await self.inbox.remove(chat, number)
            self.aside.pop(number, None)
            self.behind -= Counter([chat])

        self.aside[number] = size
        self.behind[chat] += 1
        self.tasks.start(clear_when_done())

    async def _recover(self, trouble: Exception, failures: int) -> None:
        self.caught_up = False
        self.report(False)
        if "other getupdates" in str(trouble):
            self.rival_until = time.monotonic() + _RIVAL_SECONDS
            self.api.health.problem(
                "polling",
                "Another program is taking this bot’s updates from Telegram. Stop it, or give "
                "both the same REDIS_URL.",
            )
        elif failures == 1:
            log.warning("Telegram is not giving updates (%s). I will keep trying.", trouble)
        with suppress(Trouble):
            if isinstance(trouble, BadToken):
                await self.api.who_am_i()
            elif "webhook is active" in str(trouble):
                await self.api.call("deleteWebhook")
