"""An attack roll and its damage."""

from dataclasses import dataclass, field
from enum import Enum, auto

from rules import dice
from rules.amounts import Twist
from rules.dice import Throw


@dataclass(frozen=True, slots=True)
class Attack:
    """Its formulas are kept as they can be typed. Only one with a name is remembered."""

    name: str
    to_hit: str
    damage: str
    note: str = ""
    # The lowest natural roll that is a critical hit.
    crit_from: int = 20
    # The rolls to hit that follow the first, as in `+9/+4`.
    further: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Strike:
    """An attack aimed at someone."""

    attack: Attack
    target: int
    # An undo can hand the target's id to another creature.
    target_name: str
    edge: int = 0
    times: int = 1
    twist: Twist = field(default_factory=Twist)

    @property
    def blows(self) -> int:
        return self.times * (1 + len(self.attack.further))


class Verdict(Enum):
    HIT = auto()
    MISS = auto()
    # There is no armour class to hold it against, so it is the GM's call.
    OPEN = auto()


def natural(to_hit: list[Throw]) -> int:
    """What the d20 that counts showed. It is always the first term."""
    return to_hit[0].kept[0]


def verdict(to_hit: list[Throw], ac: int | None, crit_from: int = 20) -> Verdict:
    if ac is None:
        return Verdict.OPEN
    if not 1 < natural(to_hit) < crit_from:
        return Verdict.MISS if natural(to_hit) == 1 else Verdict.HIT
    return Verdict.HIT if dice.total(to_hit) >= ac else Verdict.MISS
