"""How far a message has been played, and how much of it must stand.

No answer may depend on a die that is not stored. So when a message is refused after dice have
fallen, it is played again as far as its last roll, and that much is kept. It can stop at a
savepoint: after a move on the chart, or after a whole command.
"""

from dataclasses import dataclass, field


class StopReplay(Exception):
    """The message has been played as far as it stands."""


@dataclass(slots=True)
class Savepoints:
    stop_at: int = 0
    count: int = 0
    # The savepoint up to which the message stands; 0 if it has rolled nothing.
    kept: int = 0
    # Whether the command in hand has rolled.
    unkept: bool = False
    # Whether it has thrown dice that are no part of the fight, as /roll does.
    threw_fresh: bool = False
    # The dice that commands have thrown since the last savepoint.
    loose: set[str] = field(default_factory=set)

    def reach(self, ends_a_command: bool) -> None:
        self.count += 1
        self.loose.clear()
        if self.unkept:
            self.kept, self.unkept = self.count, not ends_a_command
        if self.count == self.stop_at:
            raise StopReplay
