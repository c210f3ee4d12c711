"""Whether the bot can do its work, and what the host must do if not: for /healthz and /readyz."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from typing import NamedTuple

import msgspec

from bot.common import metrics
from bot.outbound.health import FORGOTTEN_AFTER, Health
from bot.outbound.platform import Platform
from bot.store import pulses
from bot.store.connection import Away, Connection

log = logging.getLogger(__name__)

PATIENCE = 60
LOOK_EVERY = 3
# A worker that has said nothing for this long is gone, and its problems with it.
GONE_AFTER = 10


class Cause(NamedTuple):
    # A platform, or "store".
    part: str
    kind: str
    line: str

    @property
    def is_fatal(self) -> bool:
        return self.kind in ("writes", "loop")


class Monitor:
    def __init__(
        self,
        redis: Connection,
        platforms: list[Platform],
        troubles: Callable[[], dict[str, str]] = dict,
    ) -> None:
        """`troubles` gives the store's, by kind."""
        self.redis, self.platforms, self.troubles = redis, platforms, troubles
        self._me, self._began = token_hex(8), time.time()
        self._others: dict[str, list[Health]] = {platform.name: [] for platform in platforms}
        self._known: dict[tuple[str, str], Cause] = {}
        self._one_look = asyncio.Lock()

    async def run(self) -> None:
        while True:
            await self.look()
            await asyncio.sleep(LOOK_EVERY)

    async def look(self) -> list[Cause]:
        async with self._one_look:
            refusal, *_ = await asyncio.gather(
                pulses.why_no_writes(self.redis), *map(self._ask_the_others, self.platforms)
            )
            now, found = time.time(), [Cause("store", "writes", refusal)] if refusal else []
            found += [Cause("store", kind, line) for kind, line in self.troubles().items()]
            for platform in self.platforms:
                found += judge(platform.name, platform.health, self._others[platform.name], now)
            # Not to have been answered yet is no news at the start.
            starting = now - self._began < PATIENCE
            self._report([c for c in found if not (starting and c.kind == "silent")])
            return found

    async def _ask_the_others(self, platform: Platform) -> None:
        with suppress(Away, TimeoutError):
            mine, others = msgspec.json.encode(platform.health), []
            for age, pulse in await pulses.share(self.redis, platform.name, self._me, mine):
                others.append(health := msgspec.json.decode(pulse, type=Health))
                if age > GONE_AFTER:
                    health.problems = {}
            self._others[platform.name] = others

    def _report(self, found: list[Cause]) -> None:
        were, self._known = self._known, {(cause.part, cause.kind): cause for cause in found}
        for key in self._known.keys() - were.keys():
            metrics.TROUBLE.labels(*key).set(1)
            # A loop's death is logged where it happens, or is the process's last word.
            if self._known[key].kind != "loop":
                log.warning("Not ready: %s", self._known[key].line)
        for key in were.keys() - self._known.keys():
            metrics.TROUBLE.labels(*key).set(0)
            log.info("That has passed: %s", were[key].line.partition(". ")[0].rstrip(".") + ".")
        metrics.HEALTHY.set(not any(cause.is_fatal for cause in found))
        metrics.READY.set(not found)


def judge(platform: str, mine: Health, others: list[Health], now: float) -> list[Cause]:
    name, all_of_us = platform.title(), [mine, *others]
    if mine.dead:
        return [Cause(platform, "loop", f"{name} is not being served. {mine.dead}")]
    lines = {topic: line for health in all_of_us for topic, line in health.problems.items()}
    if now - max(health.answered_at for health in all_of_us) > PATIENCE:
        why = next((f" ({h.silence.rstrip('.')})" for h in all_of_us if h.silence), "")
        lines["silent"] = (
            f"{name} has answered no call in the last minute{why}. Check the network and any "
            "proxy, then run whosup check."
        )
    if failure := _why_messages_fail(all_of_us, now):
        lines["sending"] = (
            f"{name} has failed every message for a minute ({failure}). They are tried again "
            "unless refused, and the clocks stand still. See the log."
        )
    return [Cause(platform, kind, line) for kind, line in lines.items()]


def _why_messages_fail(all_of_us: list[Health], now: float) -> str:
    delivered = max(health.delivered_at for health in all_of_us)
    failing = [health for health in all_of_us if health.failed_at]
    if not failing:
        return ""
    latest = max(failing, key=lambda health: health.failed_at[1])
    began, last = max(delivered, min(h.failed_at[0] for h in failing)), latest.failed_at[1]
    lasts = last - began >= PATIENCE and now - last < FORGOTTEN_AFTER
    return (latest.failure or "no answer") if lasts else ""
