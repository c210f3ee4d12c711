"""What a chart is made of.

A chart is two tables. `moves` are what people do: the first row whose trigger and source fit and
whose guard has no objection is taken. `follows` are what then happens by itself: rows are taken,
first fit first, until none applies. So a spent side, a round that nobody seized and an actor who
died are all arrows, and "whose turn is it?" is always just the name of the state.

A state in which the fight comes to rest also says what it waits for: see `fsm.wait`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from fsm.wait import Wait
from rules.fight import Fight, Move
from rules.phase import PHASES
from rules.phase import Phase as Phase
from rules.refusals import Reason
from rules.system import System


class Trigger(StrEnum):
    """Any string is a trigger: a system names those that are its alone in its own chart."""

    OPEN = "fight"
    BEGIN = "begin"
    ROLL = "seize"
    PASS = "pass"
    GO = "go"
    RELEASE = "release"
    DONE = "done"
    SKIP = "skip"
    FORCE = "force"
    NEXT = "next"
    END = "end"


Guard = Callable[[Fight, Move], Reason | None]
Condition = Callable[[Fight], bool]
Action = Callable[[Fight, Move], None]
Sources = str | tuple[str, ...]

ANY = "*"
SAME = "="
_NOTHING = Wait()


@dataclass(frozen=True)
class State:
    name: str
    phase: Phase
    # States that wait for the same thing share a card: claiming a turn edits it.
    waits_like: str = ""
    wait: Wait = _NOTHING


@dataclass(frozen=True, eq=False)
class On:
    """A move that someone makes."""

    trigger: str
    source: Sources
    dest: str
    guard: Guard | None = None
    effect: Action | None = None
    # For the diagram, where the command is not the trigger's name.
    typed: str = ""


@dataclass(frozen=True, eq=False)
class When:
    """A move that follows by itself."""

    source: Sources
    dest: str
    conditions: tuple[Condition, ...] = ()
    effect: Action | None = None


@dataclass(frozen=True, eq=False)
class Chart:
    system: System
    states: tuple[State, ...]
    moves: tuple[On, ...]
    follows: tuple[When, ...]

    def __post_init__(self) -> None:
        PHASES.update({(self.system.name, state.name): state.phase for state in self.states})

    def sources(self, row: On | When) -> tuple[str, ...]:
        if row.source == ANY:
            return tuple(state.name for state in self.states if state.phase is not Phase.OVER)
        return (row.source,) if isinstance(row.source, str) else row.source
