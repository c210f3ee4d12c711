"""What a system says about itself, besides its chart."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from rules.creatures import Creature
from rules.fight import Fight, Turn, Who
from rules.memory import KINDS, Memory

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    """A setting that the rules read. The first choice is the default; none means a number."""

    name: str
    choices: tuple[str, ...] = ()
    # Whether the round in play can take a new value, or it must wait for the next.
    can_change_now: Callable[[Fight], bool] = lambda fight: False
    voids_numbers: bool = False
    default: Callable[[Fight], str] | None = None

    def of(self, fight: Fight) -> str:
        return fight.options.get(self.name) or (
            self.default(fight) if self.default else self.choices[0]
        )

    def is_on(self, fight: Fight) -> bool:
        return self.of(fight) == "on"


ROLLS = Option("rolls", ("tap", "auto"), lambda fight: True)
ROUNDS = Option("rounds", ("auto", "tap"), lambda fight: True)
# Turning it off waits for the next round, so that no one who is up loses their place.
TOGETHER = Option("together", ("off", "on"), lambda fight: fight.options.get("together") != "on")


@dataclass(frozen=True)
class System:
    name: str
    options: tuple[Option, ...]
    # The turn that picking these creatures would start; refused if they have none to take.
    turn_for: Callable[[Fight, list[Creature]], Turn]
    # Creatures that give the same answer share one button.
    button_of: Callable[[Creature], object] = lambda creature: creature.group
    check_options: Callable[[dict[str, str]], None] = lambda options: None
    set_number: Callable[[Fight, list[Creature], list[int]], None] | None = None
    # None stands for the GM.
    set_seats: Callable[[Fight, list[Creature | None]], None] | None = None
    # Whether it is all the same which of a player's characters rolls.
    one_rolls_for_all: bool = False
    # Where there are no true rounds, how many turns make one.
    count_of_turns: Callable[[Fight], int | None] = lambda fight: None
    # Whether a foe can be given a fixed place in the order.
    has_fixed_places: bool = False
    # Those who have won an early turn this round.
    seized: Who = lambda fight: []
    memory: type[Memory] | None = None
    # What choosing it sets `dying` to, if anything.
    dying: str = ""

    def __post_init__(self) -> None:
        if self.memory:
            KINDS[self.name] = self.memory


def by_name(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Systems may share a thing, but one must never silently replace another's."""
    found: dict[str, T] = {}
    for name, thing in named:
        if found.setdefault(name, thing) is not thing:
            raise ValueError(f"the name {name!r} is taken twice")
    return found
