"""One worker's part in serving one platform: its share of the shards, and perhaps the listening."""

import asyncio
import logging
import time
from contextlib import suppress
from math import ceil

from bot.common import metrics
from bot.common.backoff import Backoff
from bot.common.config import Misconfigured
from bot.common.tasks import BackgroundTasks
from bot.inbound.dispatcher import Dispatcher
from bot.outbound import buried
from bot.outbound.courier import Courier
from bot.outbound.platform import Platform, Trouble, Unreachable
from bot.store import accounts, leases
from bot.store.connection import Away, Connection
from bot.store.keys import SHARDS, shard_of
from bot.store.outbox import Queued

log = logging.getLogger(__name__)

# A lone worker hears of every commit at once. Several must look for each other's.
TICK_ALONE, TICK_TOGETHER = 1.0, 0.25
# A lease is given up this long before it could pass to someone else.
MARGIN = 1.0
# With this many tables being rung or served, further timers wait in the store.
BUSY = 500
# A platform is probed once it has been silent this long, and no probe takes longer.
PROBE_AFTER, PROBE_EVERY = 30, 10
# A listener that has failed counts as alive again once it has lasted this long.
LISTENER_LASTS = 10
# How often the store is asked whether it is still this bot's.
CLAIM_EVERY = 5
_OPENING = Backoff(1, 30)


class PlatformWorker:
    def __init__(
        self,
        platform: Platform,
        redis: Connection,
        allow: frozenset[str],
        replaces: frozenset[str] = frozenset(),
    ) -> None:
        self.platform, self.replaces = platform, replaces
        self.dispatcher = Dispatcher(redis, platform, self._wake, allow)
        self.courier = Courier(platform, self.dispatcher, self._holds)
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
        self._bot, self._claimed, self._next_claim = "", False, 0.0
        self._next_look = self._next_probe = self._listener_began = self._called_roll = 0.0

    async def run(self) -> None:
        """Until cancelled, or the platform turns out to be misconfigured."""
        try:
            await _OPENING.retry(self._open, on=Unreachable, failed=self._could_not_open)
            while True:
                await self._answer_the_roll_call()
                self._tend_the_shards()
                self._bring_back_cards()
                self._probe_if_idle()
                await self._claim_again()
                await asyncio.sleep(TICK_ALONE if self.crew.workers == 1 else TICK_TOGETHER)
        except Misconfigured as problem:
            self.platform.health.dead = str(problem)
            raise
        finally:
            await self._hand_over()

    def _wake(self, table: str, parcels: list[Queued]) -> None:
        self.courier.wake(table, parcels)

    def _holds(self, table: str) -> bool:
        shard = shard_of(table)
        in_hand = self._held_until.get(shard, 0) > time.monotonic() and shard not in self._leaving
        return in_hand and self.platform.can_send

    async def _open(self) -> None:
        await self.platform.open(self.dispatcher)
        self._bot = await self.platform.bot_id()
        await self.dispatcher.redis.if_up(self._claim())

    async def _claim(self) -> None:
        self._next_claim, name = time.monotonic() + CLAIM_EVERY, self.platform.name
        if not self._bot:
            return
        if (
            await accounts.claim(self.dispatcher.redis, name, self._bot, self.replaces)
            and self._claimed
        ):
            log.error(
                "The store has been emptied under the bot. Restore a backup, if you have one."
            )
        self._claimed = True

    async def _claim_again(self) -> None:
        if time.monotonic() > self._next_claim:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._claim(), MARGIN / 2)

    def _could_not_open(self, why: Exception, failures: int) -> None:
        if failures == 1:
            log.warning("%s I will keep trying.", why)

    def _bring_back_cards(self) -> None:
        for table in self.platform.scroll.gone_quiet():
            self.tasks.start(buried.bring_back(self.dispatcher, self.platform.scroll, table))

    def _probe_if_idle(self) -> None:
        idle = time.time() - self.platform.health.answered_at > PROBE_AFTER
        if idle and time.monotonic() > self._next_probe:
            self._next_probe = time.monotonic() + PROBE_EVERY
            self.tasks.start(self._probe())

    async def _probe(self) -> None:
        try:
            async with asyncio.timeout(PROBE_EVERY):
                await self.platform.probe()
        except TimeoutError:
            self.platform.health.unanswered("no answer in time")
        except (Trouble, Misconfigured):
            pass

    async def _answer_the_roll_call(self) -> None:
        asked, platform = time.monotonic(), self.platform
        with suppress(Away, TimeoutError):
            async with asyncio.timeout(MARGIN):
                self.crew = await self.leases.roll_call(
                    platform.caught_up, self.dispatcher.clock(), platform.drops_taps_after
                )
            self._called_roll = asked
            self._listening_until = asked + leases.SECONDS - MARGIN if self.crew.i_listen else 0
        should_listen = self._listening_until > time.monotonic()
        if time.monotonic() > self._called_roll + leases.SECONDS - MARGIN:
            self.crew = self.crew._replace(caught_up=False)
        if self._listener and self._listener.done():
            self._mourn(self._listener)
        elif not should_listen:
            await self._stop_listening()
            platform.health.dead = ""
        elif not self._listener:
            self._listener, self._listener_began = asyncio.create_task(platform.listen()), asked
        elif asked - self._listener_began > LISTENER_LASTS:
            platform.health.dead = ""

    def _mourn(self, listener: asyncio.Task[None]) -> None:
        self._listener, self.platform.caught_up = None, False
        if isinstance(fault := listener.exception(), Misconfigured):
            raise fault
        if not self.platform.health.dead:
            log.error(
                "Listening to %s failed, and starts again", self.platform.name, exc_info=fault
            )
        self.platform.health.dead = "Its listener met a bug, and is starting again. See the log."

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
        work = await self.leases.hold(shard, self.dispatcher.clock(), self.crew.gap_ended)
        if work is None:
            self._held_until.pop(shard, None)
            return
        self._held_until[shard] = asked + work.seconds_left - MARGIN
        self._overdue[shard] = work.overdue
        for table in set(work.with_mail) - self.courier.rounds.keys():
            self.courier.wake(table, [])
        # No one is skipped before what they said during an outage has been read.
        if self.crew.caught_up and (self.platform.caught_up or not self.crew.i_listen):
            room = max(0, BUSY - len(self._ringing) - len(self.courier.rounds))
            for table in [table for table in work.due if table not in self._ringing][:room]:
                self._ringing.add(table)
                self.tasks.start(self._ring(table))

    async def _ring(self, table: str) -> None:
        try:
            if await self.platform.has_unread(table):
                await self.dispatcher.tables.put_off(table, self.dispatcher.clock() + TICK_ALONE)
            else:
                await self.dispatcher.ring(table, self.crew.gap_ended)
        finally:
            self._ringing.discard(table)

    async def _stop_listening(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.cancel()
            await asyncio.gather(listener, return_exceptions=True)
            self.platform.caught_up = False
            # The next listener will say whether they still hold.
            self.platform.health.problems.clear()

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
