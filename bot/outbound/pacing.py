"""Staying within a platform's rate limits, and spending what they allow on what matters most."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from bot.common.backoff import Backoff

_BACKOFF = Backoff(0.25, 60)
# After each send in a row that may have gone through, since every try can leave a copy.
_IN_DOUBT = (2, 15, 60, 180)
# The calls in a row that one sender may have while another waits.
FEW = 3


class Urgency(IntEnum):
    PING = 0
    MESSAGE = 1
    EDIT = 2
    HISTORY = 3


class Limit(NamedTuple):
    calls: int
    seconds: float
    # Past this many, the rest are spread out: a steady trickle beats a minute of silence.
    burst: int

    def next_call(self, made: Sequence[float], now: float) -> float:
        lately = [at for at in made if at > now - self.seconds][-self.calls :]
        if len(lately) < self.burst:
            return 0
        # Each call that leaves the window makes room for one more.
        last, first_wanting = lately[-1], self.calls - len(lately) + 1
        gaps = ((at + self.seconds - last) / n for n, at in enumerate(lately, first_wanting))
        return last + (max(gaps) if self.burst < self.calls else next(gaps))


class _Line:
    """What has lately gone to one chat."""

    def __init__(self) -> None:
        self.calls: deque[float] = deque(maxlen=30)
        self.held_until = 0.0
        self.squeezed_until = 0.0
        self.failures = self.doubts = 0
        self.senders: deque[str] = deque(maxlen=FEW)


class Pacer:
    """With no limits of its own: it only backs off when it is told to, and chat by chat."""

    # How long each step down in urgency hangs back after a 429.
    deference = 0.2

    def __init__(self, a_second: float = 0) -> None:
        self.a_second = a_second
        # This worker's part of the bot's overall rate.
        self.share = 1.0
        self._lines: dict[str, _Line] = {}
        self._next_turn = self._next_sweep = 0.0
        self._waiting_for_a_lull = asyncio.Lock()

    def limits(self, chat: str, urgency: Urgency) -> tuple[Limit, ...]:
        return ()

    def limited_with(self, chat: str) -> str:
        """What a 429 for this chat holds up."""
        return chat

    def wait(self, chat: str, urgency: Urgency, sender: str = "") -> float:
        line, shared = self._line(chat), self._line(self.limited_with(chat))
        # Where chats share a limit, whoever has had it to themselves lets the others go first.
        has_hogged = sender and shared is not line and shared.senders.count(sender) == FEW
        behind = urgency + (len(Urgency) if has_hogged else 0)
        at = max(line.held_until, shared.held_until + self.deference * behind)
        now = time.monotonic()
        for limit in self.limits(chat, urgency):
            at = max(at, limit.next_call(line.calls, now))
        return at - now

    def is_tight(self, chat: str) -> bool:
        squeezed = self._line(self.limited_with(chat)).squeezed_until > time.monotonic()
        return squeezed or self.wait(chat, Urgency.HISTORY) > 1

    async def lull(self, within: float) -> bool:
        """Wait until no other call is in line for the overall rate. False if that is too long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(within), self._waiting_for_a_lull:
                while (busy := self._next_turn - time.monotonic()) > 0.1:
                    await asyncio.sleep(busy - 0.05)
                return True
        return False

    async def take_turn(self, chat: str) -> None:
        now = time.monotonic()
        turn = max(now, self._next_turn)
        self._line(chat).calls.append(turn)
        if self.a_second:
            self._next_turn = turn + 1 / (self.a_second * self.share)
            await asyncio.sleep(turn - now)

    def slow_down(self, chat: str, seconds: float) -> None:
        line = self._line(self.limited_with(chat))
        line.held_until = time.monotonic() + seconds
        line.squeezed_until = line.held_until + 30

    def failed(self, chat: str) -> None:
        line = self._line(chat)
        line.failures += 1
        line.held_until = time.monotonic() + _BACKOFF.pause(line.failures)

    def doubt(self, chat: str) -> None:
        line = self._line(chat)
        line.held_until = time.monotonic() + _IN_DOUBT[min(line.doubts, len(_IN_DOUBT) - 1)]
        line.doubts += 1

    def succeeded(self, chat: str, sender: str = "") -> None:
        line = self._line(chat)
        line.failures = line.doubts = 0
        self._line(self.limited_with(chat)).senders.append(sender)

    def _line(self, chat: str) -> _Line:
        if line := self._lines.get(chat):
            return line
        if (now := time.monotonic()) > self._next_sweep:
            self._next_sweep = now + 60
            self._lines = {
                name: line
                for name, line in self._lines.items()
                if max(line.held_until, *line.calls, 0) > now - 120
            }
        return self._lines.setdefault(chat, _Line())
