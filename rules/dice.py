"""Dice that fall the same way whenever the same roll is made again."""

from dataclasses import dataclass, field
from hashlib import blake2b


class Dice:
    """An endless run of fair dice, fixed by its key.

    The key holds a secret seed and says whose roll this is and what for, so an undo, a retry or
    a different order of players can never change a result.
    """

    def __init__(self, *key: object) -> None:
        self._key = repr(key)
        self._thrown = 0

    def roll(self, sides: int) -> int:
        self._thrown += 1
        # 128 bits leave no bias that the remainder could show.
        digest = blake2b(f"{self._key}{self._thrown}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % sides + 1


@dataclass(slots=True)
class Roll:
    """A roll for initiative. `dice` is empty when a player typed only the total."""

    dice: list[int]
    totals: list[int]
    modifier: int = 0
    typed: bool = False
    lucky: bool = False


@dataclass(frozen=True, slots=True)
class OwnDice:
    """What a player says their own dice showed: the faces, or else totals."""

    values: tuple[int, ...]
    are_totals: bool = False


@dataclass(frozen=True, slots=True)
class Term:
    """`count` dice, of which the highest `keep` count (the lowest, if negative); or a number."""

    sign: int
    count: int
    sides: int = 0
    keep: int = 0


@dataclass(frozen=True, slots=True)
class Throw:
    term: Term
    faces: list[int] = field(default_factory=list)

    @property
    def kept(self) -> list[int]:
        keep = self.term.keep
        return sorted(self.faces, reverse=keep > 0)[: abs(keep)] if keep else self.faces

    @property
    def value(self) -> int:
        return self.term.sign * (sum(self.kept) if self.term.sides else self.term.count)


Formula = tuple[Term, ...]


def throw(formula: Formula, dice: Dice) -> list[Throw]:
    return [
        Throw(term, [dice.roll(term.sides) for _ in range(term.count if term.sides else 0)])
        for term in formula
    ]


def total(throws: list[Throw]) -> int:
    return sum(thrown.value for thrown in throws)
