"""What can happen in any fight. A system's own events are in its module."""

from dataclasses import dataclass

from rules.creatures import Creature
from rules.dice import Roll
from rules.fight import Effect, Event


@dataclass
class RoundOpened(Event):
    round: int


@dataclass
class RoundEnded(Event):
    round: int


class Rolled(Event):
    """Dice fell, so no player may take this back."""


@dataclass
class OpeningRoll(Rolled):
    """A roll made for the order of play."""

    who: list[Creature]
    roll: Roll


@dataclass
class RolledOff(Rolled):
    results: list[tuple[list[Creature], list[int]]]


@dataclass
class MoreRolls(Rolled):
    """Too many to tell one by one."""

    count: int


@dataclass
class TurnBegan(Event):
    who: list[Creature]


@dataclass
class TurnEnded(Event):
    who: list[Creature]
    skipped: bool

    def concerns(self) -> list[Creature]:
        return self.who if self.skipped else []


@dataclass
class Released(Event):
    who: list[Creature]


@dataclass
class Expired(Event):
    who: list[Creature]
    effect: Effect


@dataclass
class TimerRan(Event):
    who: Creature
    left: int


@dataclass
class FightEnded(Event):
    title: str
    rounds: int
    creatures: list[Creature]
    effects: list[Effect]
