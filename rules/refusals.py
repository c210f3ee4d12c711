"""Why the rules say no."""

from collections.abc import Sequence
from enum import Enum, auto

from rules.creatures import Creature


class Reason(Enum):
    """A system lists reasons of its own in a subclass, and words them itself."""


class Why(Reason):
    NOT_NOW = auto()
    NOT_IN_THIS_SYSTEM = auto()
    NO_ONE_TO_ACT = auto()
    NOT_STANDING = auto()
    NOT_UP = auto()
    NOT_ACTING = auto()
    HAS_ACTED = auto()
    NOT_TOGETHER = auto()
    HAS_ROLLED = auto()
    DOES_NOT_ROLL = auto()
    NOT_ON_A_D20 = auto()
    TOO_MANY_DICE = auto()
    TOO_MANY_NUMBERS = auto()
    TOO_MANY_COMBATANTS = auto()
    TOO_MANY_HIDDEN = auto()
    TOO_MANY_COUNTERS = auto()
    TOO_MANY_COUNTERS_IN_ALL = auto()
    TOO_MANY_PCS = auto()
    TOO_MANY_KINDS = auto()
    TOO_MANY_EFFECTS = auto()
    TOO_MANY_FOR_ODDS = auto()


class Refused(Exception):
    def __init__(self, why: Reason, who: Sequence[Creature] = ()) -> None:
        super().__init__(why.name)
        self.why = why
        self.who = list(who)
