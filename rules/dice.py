"""Dice and cards that fall the same way whenever the same roll is made again.

A roll is fixed by the table's secret seed, whose roll it is, what it is for, and how many such
rolls they have made. So nothing that anyone else does can change it, and an undo gives it back.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from rules import limits

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {"*": operator.mul, "/": operator.floordiv}


class Dice:
    """An endless run of fair dice, fixed by its key."""

    def __init__(self, *key: object) -> None:
        self._key = repr(key)
        self._thrown = 0

    def roll(self, sides: int) -> int:
        self._thrown += 1
        # 128 bits leave no bias that the remainder could show.
        digest = blake2b(f"{self._key}{self._thrown}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % sides + 1


def take(seed: str, thrown: dict[str, int], when: int | str, name: str) -> Dice:
    """Counts a roll among those `thrown`, and gives its dice. `name` is its purpose and roller."""
    counted = f"{when} {name}"
    thrown[counted] = thrown.get(counted, 0) + 1
    return Dice(seed, when, name, thrown[counted])


def next_seed(seed: str) -> str:
    """Each fight's follows from the one before, so undoing a fight buys no other dice."""
    return blake2b(f"{seed} 1".encode(), digest_size=16).hexdigest()


CARDS = 54
Card = Annotated[int, Meta(ge=0, lt=CARDS)]


class Deck(Struct):
    """One deck for all. It has no order to give away: a card is settled only as it is drawn.

    Each draws with their own dice, so what others hold changes a card only by being that card.
    """

    out: Annotated[list[Card], Meta(max_length=CARDS)] = []

    @property
    def is_empty(self) -> bool:
        return len(self.out) == CARDS

    def draw(self, dice: Dice) -> int:
        while (card := dice.roll(CARDS) - 1) in self.out:
            pass
        self.out.append(card)
        return card

    def shuffle(self, but: Iterable[int]) -> None:
        """If that would leave no card to draw, a second deck is opened."""
        self.out = sorted(set(but))
        if self.is_empty:
            self.out = []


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


class Target(NamedTuple):
    """What a face or a total is held against, as in `>=8`."""

    comparison: str
    number: int

    def is_met(self, value: int) -> bool:
        return _COMPARISONS[self.comparison](value, self.number)

    def faces_met(self, sides: int) -> int:
        below = max(0, min(sides, self.number - 1))
        level = int(1 <= self.number <= sides)
        ways = {"<": below, "=": level, ">": sides - below - level}
        return sum(ways[sign] for sign in self.comparison)


@dataclass(frozen=True, slots=True)
class Term:
    """`count` dice, of which the highest `keep` count (the lowest, if negative); or a number.

    The fields from `reroll` to `success` apply in that order, with `keep` beside `drop`.
    """

    sign: int
    count: int
    sides: int = 0
    keep: int = 0
    fate: bool = False
    reroll: Target | None = None
    explode: Target | None = None
    least: int = 0
    most: int = 0
    # So many of the highest do not count (of the lowest, if negative).
    drop: int = 0
    success: Target | None = None
    # A bracket, in place of dice or a number.
    inner: "Formula" = ()
    # Each `*` or `/` that follows, with what it multiplies or divides by.
    factors: tuple[tuple[str, "Term"], ...] = ()
    label: str = ""


@dataclass(frozen=True, slots=True)
class Fall:
    """How one die came to count as it does."""

    face: int
    rerolled_from: int | None = None
    exploded: bool = False
    # It would have exploded, had the roll any explosions left.
    capped: bool = False


@dataclass(frozen=True, slots=True)
class Throw:
    term: Term
    # What each die counts as, and beside that how it fell.
    faces: list[int] = field(default_factory=list)
    falls: list[Fall] = field(default_factory=list)
    inner: list["Throw"] = field(default_factory=list)
    factors: list["Throw"] = field(default_factory=list)

    @property
    def kept(self) -> list[int]:
        keep, drop = self.term.keep, self.term.drop
        if drop:
            return sorted(self.faces, reverse=drop > 0)[abs(drop) :]
        return sorted(self.faces, reverse=keep > 0)[: abs(keep)] if keep else self.faces

    @property
    def value(self) -> int:
        term = self.term
        if term.inner:
            value = total(self.inner)
        elif term.success:
            value = sum(map(term.success.is_met, self.kept))
        else:
            value = sum(self.kept) if term.sides else term.count
        for (sign, _), by in zip(term.factors, self.factors, strict=True):
            value = _ARITHMETIC[sign](value, by.value)
        return term.sign * value


Formula = tuple[Term, ...]


# A horde's hit points may be 50,000 dice, nearly all alike.
_plain = lru_cache(128)(Fall)


def throw(formula: Formula, dice: Dice) -> list[Throw]:
    explosions_left = limits.EXPLOSIONS

    def one(term: Term) -> Throw:
        nonlocal explosions_left
        falls: list[Fall] = []
        owed = term.count if term.sides else 0
        if not (term.reroll or term.explode or term.fate):
            falls = [_plain(dice.roll(term.sides)) for _ in range(owed)]
        while len(falls) < owed:
            face, first = dice.roll(term.sides) - 2 * term.fate, None
            if term.reroll and term.reroll.is_met(face):
                face, first = dice.roll(term.sides), face
            bursts = bool(term.explode and term.explode.is_met(face))
            exploded = bursts and explosions_left > 0
            explosions_left -= exploded
            owed += exploded
            falls.append(Fall(face, first, exploded, bursts and not exploded))
        faces = [fall.face for fall in falls]
        if term.least or term.most:
            faces = [_clamped(term, face) for face in faces]
        inner = [one(part) for part in term.inner]
        return Throw(term, faces, falls, inner, [one(by) for _, by in term.factors])

    return [one(term) for term in formula]


def throw_each(formulas: list[Formula], dice: Dice) -> list[list[Throw]]:
    """Several rolls, which share one cap on explosions."""
    thrown = iter(throw(tuple(term for formula in formulas for term in formula), dice))
    return [[next(thrown) for _ in formula] for formula in formulas]


def total(throws: list[Throw]) -> int:
    return sum(thrown.value for thrown in throws)


def parts(formula: Formula) -> Iterator[Term]:
    """Every term, however deep it lies."""
    for term in formula:
        yield term
        yield from parts((*term.inner, *(by for _, by in term.factors)))


def has_dice(formula: Formula) -> bool:
    return any(term.sides for term in parts(formula))


def bounds(formula: Formula) -> tuple[int, int]:
    """No total lies outside these. They are exact unless dice explode."""
    spans = [_bounds(term) for term in formula]
    return sum(low for low, _ in spans), sum(high for _, high in spans)


def _bounds(term: Term) -> tuple[int, int]:
    if term.inner:
        ends = bounds(term.inner)
    elif term.sides:
        ends = _bounds_of_dice(term)
    else:
        ends = term.count, term.count
    for sign, by in term.factors:
        corners = [_ARITHMETIC[sign](a, b) for b in _bounds(by) for a in ends]
        ends = min(corners), max(corners)
    return ends if term.sign > 0 else (-ends[1], -ends[0])


def _bounds_of_dice(term: Term) -> tuple[int, int]:
    fewest = abs(term.keep) or term.count - abs(term.drop)
    most = fewest + (limits.EXPLOSIONS if term.explode and not term.keep else 0)
    if term.fate:
        return -most, most
    low, high = _clamped(term, 1), _clamped(term, term.sides)
    if term.success:
        met = term.success.faces_met(high) - term.success.faces_met(low - 1)
        return fewest * (met > high - low), most * bool(met)
    return fewest * low, most * high


def _clamped(term: Term, face: int) -> int:
    face = max(face, term.least) if term.least else face
    return min(face, term.most) if term.most else face
