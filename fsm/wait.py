"""What a state waits for: who may answer, with which moves, and what the bot does for them.

Cards, buttons, pings, timers, declarations and the rehearsal of an import read the wait, so none
of them needs to know one system's moves from another's.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.creatures import Creature
from rules.fight import Fight, Move, Who


def the_gm(fight: Fight) -> list[Creature]:
    """No creature's player, which leaves it to the GM."""
    return []


@dataclass(frozen=True)
class Offer:
    """A move that the card puts forward, where the chart's guards allow it."""

    trigger: str
    # It is made by one of these creatures; or it names a turn of one of these; or neither.
    by: Who | None = None
    names: Who | None = None
    # It may be made meanwhile, and is not what the fight is waiting for.
    aside: bool = False


class Absent(NamedTuple):
    """Those who have left their moves to the bot."""

    declared: list[Creature]
    # Whether the turn that has just ended was played from a declaration.
    last_to_act: bool


class Answer(NamedTuple):
    trigger: str
    move: Move = Move()


@dataclass(frozen=True)
class Wait:
    # What the system's wording knows it by.
    name: str = ""
    # Whose players may answer. The GM answers for a creature with no player, and if there is none,
    # as when the one who should answer is dead or away.
    who: Who = the_gm
    offers: tuple[Offer, ...] = ()
    # Who may take the turn, or is taking it, where a turn is what is awaited.
    up: Who | None = None
    # The bot's move when time is up: at the deadline for a turn, else after `autoroll` too.
    overdue: str = ""
    # Its move for those who have declared, short of their turn itself.
    declared: Callable[[Fight, Absent], Answer | None] = lambda fight, absent: None
    # No player may answer, even one who is up.
    gm_decides: bool = False
    # Each who is up has a turn of their own, to claim and end when they like.
    side_by_side: bool = False
    # The move, if any, that will fall to whoever ends this turn. One tap can then do both.
    then: Callable[[Fight], str] = lambda fight: ""

    @property
    def is_for_a_chore(self) -> bool:
        """A roll, a draw or the like: the bot can do it for someone who is late."""
        return bool(self.overdue) and not self.up
