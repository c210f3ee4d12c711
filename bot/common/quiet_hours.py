"""A player's quiet hours, by the clock on their own wall."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo


class QuietHours(NamedTuple):
    """In minutes after midnight."""

    start: int
    end: int
    zone: str

    def covers(self, at: float) -> bool:
        return self._night(at)[0] <= at

    def next_change(self, at: float) -> float:
        start, end = self._night(at)
        return end if start <= at else start

    def put_off(self, at: float) -> float:
        start, end = self._night(at)
        return end if start <= at else at

    def _night(self, at: float) -> tuple[float, float]:
        """The quiet spell that holds this moment, or else the next."""
        return next((start, end) for start, end in self._nights(at) if max(at, start) < end)

    def _nights(self, at: float) -> Iterator[tuple[float, float]]:
        zone = ZoneInfo(self.zone)
        today = datetime.combine(datetime.fromtimestamp(at, zone), time(), zone)
        minutes = (self.end - self.start) % (24 * 60)
        for days in range(-1, 3):
            # Adding to an aware datetime moves the wall clock, which is right across a change.
            start = today + timedelta(days, minutes=self.start)
            yield start.timestamp(), (start + timedelta(minutes=minutes)).timestamp()
