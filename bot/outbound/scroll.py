"""How far each chat has scrolled, by the messages that this worker has heard or sent there.

It is kept in memory alone, so that chatter costs the store nothing.
"""

import time
from array import array
from collections.abc import Callable

from cachetools import LRUCache

MESSAGES = 20
_CHATS = 10_000
# A platform's clock may differ from ours, and Telegram's counts whole seconds.
_SLACK = 2


class Scroll:
    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        # When the latest came.
        self._times = LRUCache[str, "array[float]"](_CHATS)

    def add(self, table: str, sent: float = 0) -> None:
        """`sent` is by the platform's clock, and tells a backlog from what is said now."""
        now = self.clock()
        times = self._times.setdefault(table, array("d"))
        times.append(min(now, sent + _SLACK) if sent else now)
        del times[:-MESSAGES]

    def since(self, table: str, moment: float) -> int:
        return sum(at > moment for at in self._times.get(table, ()))
