"""The one way out: brings each chat in line with its table's outbox, the most urgent first."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat import Kind, Post, Signal, chat_of
from bot.common import metrics
from bot.common.tasks import BackgroundTasks
from bot.inbound.engine import Engine
from bot.outbound.pacing import Urgency
from bot.outbound.platform import Barred, Gone, Hopeless, Later, Moved, Muted, Platform, Unreachable
from bot.store.outbox import Outboxes, Queued, Receipt, Sent

log = logging.getLogger(__name__)

# With more than this waiting, urgency counts for more than order.
BACKLOG = 8


class Job(NamedTuple):
    urgency: Urgency
    parcel: Queued
    post: Post
    chat: str


class Courier:
    def __init__(self, platform: Platform, engine: Engine, holds: Callable[[str], bool]) -> None:
        self.platform, self.engine, self.holds = platform, engine, holds
        self.outboxes = Outboxes(engine.redis)
        self.tasks = BackgroundTasks()
        # The tables being served, and for each, whether there is news since we last looked.
        self.rounds: dict[str, asyncio.Event] = {}
        self._lag = metrics.DELIVERY_LAG.labels(platform.name)

    def wake(self, table: str, parcels: list[Queued]) -> None:
        if news := self.rounds.get(table):
            news.set()
        elif self.holds(table):
            self.rounds[table] = asyncio.Event()
            self.tasks.start(self._serve(table, parcels))

    async def _serve(self, table: str, parcels: list[Queued]) -> None:
        news, pacer = self.rounds[table], self.platform.pacer
        try:
            parcels = parcels or await self.outboxes.settle(table)
            while self.holds(table) and (parcels or news.is_set()):
                jobs, receipts = self._plan(table, parcels)
                job = next((job for job in jobs if pacer.wait(job.chat, job.urgency) <= 0), None)
                if job:
                    # Telegram does not count a deletion, and Matrix tells us what it counts.
                    if not job.post.gone:
                        await pacer.take_turn(job.chat)
                    if self.holds(table):
                        receipts.append(await self._attempt(table, job))
                elif jobs and not receipts:
                    # Not for long at a time: another worker's commits do not wake us.
                    pause = min(2, *(pacer.wait(job.chat, job.urgency) for job in jobs))
                    with suppress(TimeoutError):
                        await asyncio.wait_for(news.wait(), pause)
                news.clear()
                parcels = await self.outboxes.settle(table, *receipts)
        finally:
            del self.rounds[table]

    def _plan(self, table: str, parcels: list[Queued]) -> tuple[list[Job], list[Receipt]]:
        """What to do, in order; and receipts for what is not worth doing."""
        jobs, needless, queued = [], [], set()
        for parcel in parcels:
            post = parcel.post
            if post is None or (not parcel.sent and not self.platform.is_worth_sending(post)):
                needless.append(Receipt(parcel, None, finished=True))
                continue
            chat = post.to or chat_of(table)
            squeezed = len(parcels) > BACKLOG or self.platform.pacer.is_tight(chat)
            if parcel.sent:
                urgency = Urgency.EDIT if post.kind is Kind.CARD else Urgency.HISTORY
                # Someone has just tapped, and is looking at it.
                urgency = Urgency.MESSAGE if post.open or post.gone else urgency
            elif (post.pings or post.kind is Kind.CARD) and (squeezed or chat not in queued):
                # Messages keep their order, unless that would keep someone from their turn.
                urgency = Urgency.PING
            else:
                # Or one member's flood of questions would keep the card from being true.
                can_wait = post.kind is Kind.REPLY and len(parcels) > BACKLOG
                urgency = Urgency.HISTORY if can_wait else Urgency.MESSAGE
                queued.add(chat)
            jobs.append(Job(urgency, parcel, post, chat))
        return sorted(jobs, key=lambda job: job.urgency), needless

    async def _attempt(self, table: str, job: Job) -> Receipt:
        _, parcel, post, chat = job
        pacer = self.platform.pacer
        try:
            sent = await self._do(table, parcel, post)
        except Later as later:
            metrics.RATE_LIMITED.labels(self.platform.name).inc()
            pacer.slow_down(chat, later.seconds)
        except (Unreachable, Muted):
            pacer.failed(chat)
        except Moved as moved:
            if not await self.engine.move(table, moved.chat):
                return self._give_up(parcel, post)
        except Gone:
            # Someone deleted it. A live card is posted again; history can stay deleted.
            return Receipt(parcel, None, finished=not post.lives_on)
        except Barred:
            if not post.to:
                await self.engine.signal(table, Signal.REMOVED)
            elif post.fallback:
                await self.engine.tell(table, f"undelivered {post.slot}", post.fallback)
            return Receipt(parcel, None, finished=True)
        except Hopeless as why:
            log.warning("A message for %s was refused, and is dropped: %s", chat, why)
            return self._give_up(parcel, post)
        except Exception:
            metrics.FAULTS.labels(self.platform.name).inc()
            log.exception("A message for %s met a bug, and is dropped", chat)
            return self._give_up(parcel, post)
        else:
            pacer.succeeded(chat)
            finished = sent.version == parcel.version and not self.platform.chores(
                post, sent.chores
            )
            return Receipt(parcel, sent, finished, lives_on=post.lives_on)
        return Receipt(parcel, parcel.sent, finished=False)

    async def _do(self, table: str, parcel: Queued, post: Post) -> Sent:
        """Make one call to the platform."""
        sent = parcel.sent
        if sent and sent.version == parcel.version:
            chores = self.platform.chores(post, sent.chores)[:1]
            for chore in chores:
                # The bot may lack the right to pin, and that is no reason to stop.
                with suppress(Hopeless, Gone, Muted):
                    await self.platform.do_chore(table, sent.message, chore)
            return replace(sent, chores=sent.chores + chores)
        if sent and post.gone:
            await self.platform.delete(table, sent.message, post)
            return replace(sent, version=parcel.version)
        if sent:
            await self.platform.edit(table, sent.message, post, parcel.version)
            sent = replace(sent, version=parcel.version)
        else:
            message, is_current = await self.platform.send(table, post)
            sent = Sent(message, parcel.version if is_current else 0)
        self._lag.observe(max(0, time.time() - post.at))
        return sent

    @staticmethod
    def _give_up(parcel: Queued, post: Post) -> Receipt:
        return Receipt(parcel, parcel.sent, finished=True, lives_on=post.lives_on)
