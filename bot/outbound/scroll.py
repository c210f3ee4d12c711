"""How far each chat has scrolled, by the messages that this worker has heard or sent there.

It is kept in memory alone, so that chatter costs the store nothing.
"""

import time
from array import array
from dataclasses import dataclass, field

from cachetools import LRUCache

# So many messages bury a card, which comes back once the chat has been quiet for so many seconds.
BURYING, QUIET = 20, 60
_CHATS = 10_000
# A platform's clock may differ from ours, and Telegram's counts whole seconds.
_SLACK = 2


@dataclass(slots=True)
class _Chat:
    # When the latest messages came, and when we last sent a card.
    times: "array[float]" = field(default_factory=lambda: array("d"))
    card: float = 0


class Scroll:
    def __init__(self) -> None:
        self.clock = time.time
        self._chats = LRUCache[str, _Chat](_CHATS)
        # The tables whose card may be buried, and when to look.
        self._looks: dict[str, float] = {}

    def add(self, table: str, sent: float = 0, is_card: bool = False) -> None:
        """`sent` is by the platform's clock, and tells a backlog from what is said now."""
        now = self.clock()
        if (chat := self._chats.get(table)) is None:
            chat = self._chats[table] = _Chat()
        chat.times.append(min(now, sent + _SLACK) if sent else now)
        del chat.times[:-BURYING]
        chat.card = now if is_card else chat.card
        if len(chat.times) == BURYING and chat.times[0] > chat.card:
            self._looks[table] = now + QUIET
        else:
            self._looks.pop(table, None)

    def since(self, table: str, moment: float) -> int:
        chat = self._chats.get(table)
        return sum(at > moment for at in chat.times) if chat else 0

    def gone_quiet(self) -> list[str]:
        """Each is told once, unless `look_again` is asked for."""
        now = self.clock()
        tables = [table for table, at in self._looks.items() if at <= now]
        for table in tables:
            del self._looks[table]
        return tables

    def look_again(self, table: str, at: float) -> None:
        self._looks.setdefault(table, at)
