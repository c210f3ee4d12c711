"""Counters: a number that a creature carries, which may refill or fade with its own turns."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules import limits

_Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]

A_CREATURE = 10
# The party's and the foes' are counted apart, so that players never feel a secret press on theirs.
A_SIDE = 200


class Habit(StrEnum):
    STAY = "stay"
    REFILL = "refill"
    FADE = "fade"


@dataclass(frozen=True, slots=True)
class Counter:
    name: Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
    now: _Count
    # Its top, or 0 if it has none.
    most: _Count = 0
    habit: Habit = Habit.STAY

    def __post_init__(self) -> None:
        if self.now > self.most and (self.most or self.habit is Habit.REFILL):
            raise ValueError("a counter is over its top")

    @property
    def is_gone(self) -> bool:
        return not self.now and (not self.most or self.habit is Habit.FADE)

    def moved(self, by: int, ceiling: int) -> "Counter":
        return replace(self, now=max(0, min(self.most or ceiling, self.now + by)))


Counters = tuple[Counter, ...]


def as_a_turn_starts(counters: Iterable[Counter]) -> Counters:
    return tuple(replace(c, now=c.most) if c.habit is Habit.REFILL else c for c in counters)


def as_a_turn_ends(counters: Iterable[Counter]) -> Counters:
    faded = (c.moved(-1, c.now) if c.habit is Habit.FADE else c for c in counters)
    return tuple(counter for counter in faded if not counter.is_gone)


def after_a_fight(counters: Iterable[Counter]) -> Counters:
    return as_a_turn_starts(c for c in counters if c.habit is not Habit.FADE)


def at_full_strength(counters: Iterable[Counter]) -> Counters:
    return tuple(replace(c, now=c.most or c.now) for c in after_a_fight(counters))
