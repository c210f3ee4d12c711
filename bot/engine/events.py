"""What can happen in a step besides the rules' own events. No one is told of these."""

from dataclasses import dataclass

from bot.text.spans import Text
from rules.creatures import Creature
from rules.events import Rolled
from rules.fight import Event


@dataclass
class Thrown(Rolled):
    """The dice that are counted under this name have fallen."""

    name: str
    secret: bool = False


class ThrownAside(Event):
    """Dice fell that are no part of the fight."""


@dataclass
class Savepoint(Event):
    """A refused message can stand as far as this: after a move on the chart, or a whole command."""

    ends_a_command: bool


@dataclass
class CameBack(Event):
    """They were away or had left."""

    who: list[Creature]


class SecretHandled(Event):
    """In the group's hearing. That is a step even if nothing changed, or an undo would tell."""


class BeyondUndo(Event):
    """An undo itself, or what would fall due again at once. Such an input makes no step."""


@dataclass
class DeclarationPlayed(Event):
    key: int


@dataclass
class Logged(Event):
    """Words for the log that are no move."""

    text: Text
