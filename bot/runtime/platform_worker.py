"""One worker's part in serving one platform: its share of the shards, and perhaps the listening."""

import asyncio
import logging
import time
from contextlib import suppress
from math import ceil

from bot.chat import Signal
from bot.common import metrics
from bot.common.config import Misconfigured
from bot.common.tasks import BackgroundTasks
from bot.inbound.engine import Engine
from bot.outbound.courier import Courier
from bot.outbound.platform import Platform, Unreachable
from bot.store import leases
from bot.store.connection import Away, Connection
from bot.store.keys import SHARDS, shard_of
from bot.store.outbox import Queued

log = logging.getLogger(__name__)

# A lone worker hears of every commit at once. Several must look for each other's.
TICK_ALONE, TICK_TOGETHER = 1.0, 0.25
# A lease is given up this long before it could pass to someone else.
MARGIN = 1.0


class PlatformWorker:
    def __init__(self, platform: Platform, redis: Connection, allow: frozenset[str]) -> None:
        self.platform = platform
        self.engine = Engine(redis, platform, self._wake, allow)
        self.courier = Courier(platform, self.engine, self._holds)
        self.leases = leases.Leases(redis, platform.name)
        self.tasks = BackgroundTasks()
        self.crew = leases.RollCall(1, False, False)
        self._held_until: dict[int, float] = {}
        self._listening_until = 0.0
        self._listener: asyncio.Task[None] | None = None
        self._overdue: dict[int, int] = {}
        self._ringing: set[str] = set()
        self._tending: set[int] = set()
        # Shards that are being handed to another worker, once their calls in flight are back.
        self._leaving: set[int] = set()
        self._next_look = 0.0

    async def run(self) -> None:
        """Until cancelled, or the platform turns out to be misconfigured."""
        try:
            await self._open()
            while True:
                await self._answer_the_roll_call()
                self._tend_the_shards()
                await asyncio.sleep(TICK_ALONE if self.crew.workers == 1 else TICK_TOGETHER)
        finally:
            await self._hand_over()

    def _wake(self, table: str, parcels: list[Queued]) -> None:
        self.courier.wake(table, parcels)

    def _holds(self, table: str) -> bool:
        shard = shard_of(table)
        in_hand = self._held_until.get(shard, 0) > time.monotonic() and shard not in self._leaving
        return in_hand and self.platform.can_send

    async def _open(self) -> None:
        pause = 1
        while True:
            try:
                await self.platform.open(self.engine)
                return
            except Unreachable as why:
                if pause == 1:
                    log.warning("%s I will keep trying.", why)
                await asyncio.sleep(pause := min(30, pause + 1))

    async def _answer_the_roll_call(self) -> None:
        asked = time.monotonic()
        with suppress(Away, TimeoutError):
            async with asyncio.timeout(MARGIN):
                self.crew = await self.leases.roll_call(self.platform.caught_up)
            self._listening_until = asked + leases.SECONDS - MARGIN if self.crew.i_listen else 0
        should_listen = self._listening_until > time.monotonic()
        if not should_listen and self._listening_until:
            self.crew = self.crew._replace(caught_up=False)
        if self._listener and self._listener.done():
            listener, self._listener = self._listener, None
            self.platform.caught_up = False
            if isinstance(fault := listener.exception(), Misconfigured):
                raise fault
            log.error(
                "Listening to %s failed, and starts again", self.platform.name, exc_info=fault
            )
        elif should_listen and not self._listener:
            self._listener = asyncio.create_task(self.platform.listen())
        elif not should_listen:
            await self._stop_listening()

    def _tend_the_shards(self) -> None:
        now = time.monotonic()
        self._held_until = {s: until for s, until in self._held_until.items() if until > now}
        if self.platform.needs_one_worker:
            share = SHARDS if self._listener else 0
        else:
            share = ceil(SHARDS / self.crew.workers)
        held = sorted(self._held_until)
        self._leaving = set(held[share:])
        wanted = held
        if len(held) < share and now >= self._next_look:
            self._next_look, wanted = now + TICK_ALONE * 0.9, [*range(SHARDS)]
        # Each by itself, so that one Cluster node's trouble is no other shard's.
        for shard in set(wanted) - self._tending:
            self._tending.add(shard)
            self.tasks.start(self._tend(shard))
        metrics.SHARDS.labels(self.platform.name).set(len(held))
        overdue = sum(self._overdue.get(shard, 0) for shard in held)
        metrics.TIMERS_OVERDUE.labels(self.platform.name).set(overdue)

    async def _tend(self, shard: int) -> None:
        try:
            if shard in self._leaving and all(shard_of(t) != shard for t in self.courier.rounds):
                self._held_until.pop(shard, None)
                await self.leases.release(shard)
            else:
                await self._work(shard)
        except Away:
            pass
        finally:
            self._tending.discard(shard)
            self.platform.pacer.share = max(1, len(self._held_until)) / SHARDS

    async def _work(self, shard: int) -> None:
        asked = time.monotonic()
        work = await self.leases.hold(shard, self.engine.clock())
        if work is None:
            self._held_until.pop(shard, None)
            return
        self._held_until[shard] = asked + work.seconds_left - MARGIN
        self._overdue[shard] = work.overdue
        for table in set(work.with_mail) - self.courier.rounds.keys():
            self.courier.wake(table, [])
        # No one is skipped before what they said during an outage has been read.
        if self.crew.caught_up and (self.platform.caught_up or not self.crew.i_listen):
            for table in set(work.due) - self._ringing:
                self._ringing.add(table)
                self.tasks.start(self._ring(table))

    async def _ring(self, table: str) -> None:
        try:
            await self.engine.signal(table, Signal.TIMER)
        finally:
            self._ringing.discard(table)

    async def _stop_listening(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.cancel()
            await asyncio.gather(listener, return_exceptions=True)
            self.platform.caught_up = False

    async def _hand_over(self) -> None:
        if self.platform.needs_one_worker:
            # Its listener owns the connection that the courier sends by.
            await self.courier.tasks.finish(within=1.5)
        await self._stop_listening()
        await self.tasks.finish(within=0.5)
        await self.courier.tasks.finish(within=1.5)
        with suppress(Away, TimeoutError):
            async with asyncio.timeout(1):
                await asyncio.gather(
                    *map(self.leases.release, self._held_until), self.leases.leave()
                )
        await self.platform.close()
