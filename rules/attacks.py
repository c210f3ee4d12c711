"""An attack roll and its damage."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from rules import dice
from rules.dice import Formula, Term, Throw


@dataclass(frozen=True, slots=True)
class Attack:
    """Its formulas are kept as they can be typed. Only one with a name is remembered."""

    name: str
    to_hit: str
    damage: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Strike:
    """An attack aimed at someone."""

    attack: Attack
    target: int
    # An undo can hand the target's id to another creature.
    target_name: str
    edge: int = 0
    times: int = 1


class Verdict(Enum):
    HIT = auto()
    MISS = auto()
    # There is no armour class to hold it against, so it is the GM's call.
    OPEN = auto()


def natural(to_hit: list[Throw]) -> int:
    """What the d20 that counts showed. It is always the first term."""
    return to_hit[0].kept[0]


def verdict(to_hit: list[Throw], ac: int | None) -> Verdict:
    if ac is None:
        return Verdict.OPEN
    if natural(to_hit) in (1, 20):
        return Verdict.HIT if natural(to_hit) == 20 else Verdict.MISS
    return Verdict.HIT if dice.total(to_hit) >= ac else Verdict.MISS


def critical(damage: Formula) -> Formula:
    """Twice the dice, and the numbers as they were."""
    return tuple(map(_doubled, damage))


def _doubled(term: Term) -> Term:
    if term.keep or term.drop:
        # Keeping two of four is not the same as twice keeping one of two.
        once = replace(term, sign=1, factors=(), label="")
        return Term(term.sign, 0, inner=(once, once), factors=term.factors, label=term.label)
    if term.sides:
        return replace(term, count=2 * term.count)
    if dice.has_dice(term.inner):
        return replace(term, inner=critical(term.inner))
    factors = list(term.factors)
    for place, (sign, by) in enumerate(factors):
        if dice.has_dice((by,)):
            factors[place] = sign, _doubled(by)
            break
    return replace(term, factors=tuple(factors))
