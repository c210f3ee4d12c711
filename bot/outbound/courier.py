"""The one way out: brings each chat in line with its table's outbox, the most urgent first."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat import Kind, Post, Signal
from bot.common import metrics
from bot.common.backoff import Backoff
from bot.common.tasks import BackgroundTasks
from bot.inbound.dispatcher import Dispatcher
from bot.outbound import agenda, pictures
from bot.outbound.agenda import Job
from bot.outbound.pacing import Urgency
from bot.outbound.platform import (
    Barred,
    Gone,
    Hopeless,
    InDoubt,
    Later,
    Moved,
    Muted,
    Platform,
    Unreachable,
)
from bot.store.outbox import Outboxes, Queued, Receipt, Sent
from bot.text.spans import unmentioned

log = logging.getLogger(__name__)

# No wait is longer than this: another worker's commits do not wake us.
LOOK_AGAIN = 2
# A card that took no longer than this was not late.
PROMPT = 1
# How long an edit waits for an input that has arrived, and is still to be played.
NEXT_INPUT_WITHIN = 0.2
_WHILE_MUTED = Backoff(1, 900)
_REMEMBERED = 10_000


class Courier:
    def __init__(
        self, platform: Platform, dispatcher: Dispatcher, holds: Callable[[str], bool]
    ) -> None:
        self.platform, self.dispatcher, self.holds = platform, dispatcher, holds
        self.outboxes = Outboxes(dispatcher.redis)
        self.tasks = BackgroundTasks()
        # The tables being served, and for each, whether there is news since we last looked.
        self.rounds: dict[str, asyncio.Event] = {}
        # How many times in a row each table's chat has refused the bot.
        self._refusals = LRUCache[str, int](_REMEMBERED)
        # The slots whose message may be in the chat already.
        self._in_doubt = LRUCache[str, bool](_REMEMBERED)
        self._lag = metrics.DELIVERY_LAG.labels(platform.name)

    def wake(self, table: str, parcels: list[Queued]) -> None:
        if news := self.rounds.get(table):
            news.set()
        elif self.holds(table):
            self.rounds[table] = asyncio.Event()
            is_an_edit = bool(parcels) and all(parcel.sent for parcel in parcels)
            if is_an_edit and self.platform.has_more_in_hand(table):
                self.tasks.start(self._serve_after_the_next_input(table))
            else:
                self.tasks.start(self._serve(table, parcels))

    async def _serve_after_the_next_input(self, table: str) -> None:
        """It may well replace the card, and then the edit need never be sent."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.rounds[table].wait(), NEXT_INPUT_WITHIN)
        await self._serve(table, [])

    async def _serve(self, table: str, queue: list[Queued]) -> None:
        news, muted, turns = self.rounds[table], False, agenda.Turns()
        # A picture is drawn and sent beside the rest, so that no card ever waits for one.
        upload: asyncio.Task[Receipt] | None = None
        try:
            queue = queue or await self.outboxes.settle(table)
            while upload or (self.holds(table) and (queue or news.is_set())):
                jobs, receipts = agenda.plan(self.platform, table, queue)
                jobs = turns.in_order(jobs) if self.holds(table) else []
                # Private chats are still open to the bot.
                jobs = [job for job in jobs if job.post.to] if muted else jobs
                jobs = [job for job in jobs if not job.post.picture] if upload else jobs
                if muted and not (jobs or receipts or upload):
                    if await self._park(table, queue):
                        return
                    muted = False
                    job = None
                else:
                    job = await self._next(jobs, news, not receipts) if jobs or upload else None
                if job and job.parcel.sent and news.is_set():
                    # An edit that has waited for its turn may be out of date.
                    queue = await self.outboxes.settle(table, was=queue)
                    job = agenda.as_it_is_now(job, queue)
                try:
                    if job and job.post.picture:
                        upload = asyncio.create_task(self._attempt(table, job, queue))
                        upload.add_done_callback(lambda _: news.set())
                    elif job and self.holds(table):
                        receipts.append(receipt := await self._attempt(table, job, queue))
                        if receipt.finished or receipt.sent != job.parcel.sent:
                            turns.taken(job, jobs)
                    if upload and upload.done():
                        done, upload = upload, None
                        receipts.append(done.result())
                except Muted as why:
                    self._note_refusal(table, why)
                    muted = True
                if _only_an_edit_is_left_to_mark(queue, receipts) and not news.is_set():
                    await self.dispatcher.redis.for_a_ride()
                news.clear()
                queue = await self.outboxes.settle(table, *receipts, was=queue)
        finally:
            del self.rounds[table]
            if upload:
                upload.cancel()

    async def _next(self, jobs: list[Job], news: asyncio.Event, may_wait: bool) -> Job | None:
        """The job whose turn has come; or None, once it is time to look at the outbox again."""
        pacer, pause = self.platform.pacer, float(LOOK_AGAIN)
        # What only a timer asked for gives way to every table where people are playing now.
        unasked = all(job.post.unasked for job in jobs)
        for job in jobs:
            wait = pacer.wait(job.chat, Urgency.HISTORY if unasked else job.urgency, job.post.by)
            if job.not_before:
                wait = max(wait, job.not_before - self.dispatcher.clock())
            if job.post.picture:
                wait = max(wait, pacer.wait(job.line, job.urgency))
            if wait <= 0:
                if unasked and not await pacer.lull(within=LOOK_AGAIN):
                    return None
                # Telegram does not count a deletion, and Matrix tells us what it counts.
                if not job.post.gone:
                    await pacer.take_turn(job.chat)
                return job
            pause = min(pause, wait)
        if may_wait:
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), pause)
        return None

    async def _attempt(self, table: str, job: Job, queue: list[Queued]) -> Receipt:
        queued, post, chat = job.parcel, job.post, job.chat
        pacer, health, began = self.platform.pacer, self.platform.health, time.time()
        try:
            sent = await self._do(table, queued, post)
        except Later as later:
            metrics.RATE_LIMITED.labels(self.platform.name).inc()
            pacer.slow_down(chat, later.seconds)
        except InDoubt as why:
            health.failed(began, str(why))
            self._in_doubt[queued.slot] = True
            pacer.doubt(job.line)
        except Unreachable as why:
            health.failed(began, str(why))
            pacer.failed(job.line)
        except Moved as moved:
            if not await self.dispatcher.move(table, moved.chat):
                return await self._give_up(table, job, queue)
        except Gone:
            # Someone deleted it. A live card is posted again; history can stay deleted.
            return Receipt(queued, None, finished=not post.lives_on)
        except (Barred, Muted) as why:
            if not post.to and isinstance(why, Muted):
                raise
            if not post.to:
                await self.dispatcher.signal(table, Signal.REMOVED)
            elif post.fallback:
                await self.dispatcher.tell(table, f"undelivered {post.slot}", post.fallback)
            return Receipt(queued, None, finished=True)
        except Hopeless as why:
            health.failed(began, "refused")
            log.warning("A message for %s was refused, and is dropped: %s", chat, why)
            return await self._give_up(table, job, queue)
        except Exception:
            health.failed(began, "a bug")
            metrics.FAULTS.labels(self.platform.name).inc()
            log.exception("A message for %s met a bug, and is dropped", chat)
            return await self._give_up(table, job, queue)
        else:
            pacer.succeeded(job.line, post.by)
            is_current = sent.version == queued.version
            finished = is_current and not self.platform.chores(post, sent.chores)
            seen = await self._release_the_clocks(table, job, queue) if is_current else b""
            return Receipt(queued, sent, finished, post.lives_on, seen)
        return Receipt(queued, queued.sent, finished=False)

    async def _do(self, table: str, queued: Queued, post: Post) -> Sent:
        """Make one call to the platform."""
        sent = queued.sent
        if sent and queued.is_shown:
            chores = self.platform.chores(post, sent.chores)[:1]
            for chore in chores:
                # The bot may lack the right to pin, and that is no reason to stop.
                with suppress(Hopeless, Gone, Muted):
                    await self.platform.do_chore(table, sent.message, chore)
            return replace(sent, chores=sent.chores + chores)
        if sent and post.gone:
            await self.platform.delete(table, sent.message, post)
            return replace(sent, version=queued.version)
        if sent:
            await self.platform.edit(table, sent.message, post, queued.version)
            sent = replace(sent, version=queued.version)
        else:
            if queued.slot in self._in_doubt:
                # While no answers come back, a send could only leave another copy.
                await self.platform.probe()
                post = _without_pings(post)
            if post.picture:
                redis = self.dispatcher.redis
                message, is_current = await pictures.send(self.platform, redis, table, post)
            else:
                message, is_current = await self.platform.send(table, post)
            self._in_doubt.pop(queued.slot, None)
            sent = Sent(message, queued.version if is_current else 0)
        self.platform.health.delivered()
        self._lag.observe(max(0, time.time() - post.at))
        if not post.to and self._refusals.pop(table, 0):
            log.info("%s takes my messages again.", table)
        return sent

    async def _give_up(self, table: str, job: Job, queue: list[Queued]) -> Receipt:
        queued, post = job.parcel, job.post
        # With no card at all in the chat, the clocks stay still.
        no_card = post.kind is Kind.CARD and not queued.sent
        seen = b"" if no_card else await self._release_the_clocks(table, job, queue)
        return Receipt(queued, queued.sent, True, post.lives_on, seen)

    async def _release_the_clocks(self, table: str, done: Job, queue: list[Queued]) -> bytes:
        """If they waited for nothing else. The time goes back first, so a crash cannot lose it."""
        mark = done.parcel.unseen
        others = (q for q in queue if q is not done.parcel and not q.is_shown)
        is_aside = done.post.to or done.post.picture
        if not mark or is_aside or any(q.post and q.post.holds_clocks for q in others):
            return b""
        since = done.parcel.unseen_since
        if self.dispatcher.clock() - since > max(PROMPT, done.post.leeway):
            await self.dispatcher.delivered(table, since)
        return mark

    def _note_refusal(self, table: str, why: Muted) -> None:
        self._refusals[table] = self._refusals.get(table, 0) + 1
        if self._refusals[table] == 1:
            metrics.MUTED.labels(self.platform.name).inc()
            log.warning("%s refuses my messages (%s). They and its clocks will wait.", table, why)

    async def _park(self, table: str, queue: list[Queued]) -> bool:
        now = self.dispatcher.clock()
        until = now + _WHILE_MUTED.pause(self._refusals.get(table, 1))
        return await self.outboxes.park(table, queue, now, until)


def _only_an_edit_is_left_to_mark(queue: list[Queued], receipts: list[Receipt]) -> bool:
    """A crash before its mark only makes an edit again, where a send would leave a copy."""
    return len(queue) == len(receipts) == 1 and receipts[0].finished and bool(queue[0].sent)


def _without_pings(post: Post) -> Post:
    if post.asks and not post.buttons:
        # The mention aims a reply box at someone who is looking anyway.
        return post
    return replace(post, text=unmentioned(post.text), pings=[])
