"""What a chart is made of.

A chart is two tables. `moves` are what people do: the first row whose trigger and source fit and
whose guard has no objection is taken. `follows` are what then happens by itself: rows are taken,
first fit first, until none applies. So a spent side, a round that nobody seized and an actor who
died are all arrows, and "whose turn is it?" is always just the name of the state.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from rules.fight import Fight, Move, Who
from rules.refusals import Why
from rules.system import System


class Phase(StrEnum):
    OVER = "over"
    SETUP = "setup"
    SEIZE = "seize"
    TURNS = "turns"
    ROUND_END = "round_end"


class Trigger(StrEnum):
    OPEN = "fight"
    BEGIN = "begin"
    ROLL = "seize"
    PASS = "pass"
    LUCK = "luck"
    PLEDGE = "pledge"
    DRAW = "draw"
    GO = "go"
    RELEASE = "release"
    DONE = "done"
    SKIP = "skip"
    FORCE = "force"
    NEXT = "next"
    END = "end"


Guard = Callable[[Fight, Move], Why | None]
Condition = Callable[[Fight], bool]
Action = Callable[[Fight, Move], None]
Sources = str | tuple[str, ...]

ANY = "*"
SAME = "="


@dataclass(frozen=True)
class State:
    name: str
    phase: Phase
    # Who may take the turn, or is taking it.
    up: Who | None = None
    # Whose roll is awaited; the GM's, if the list is empty.
    rollers: Who | None = None
    gm_decides: bool = False
    # States that wait for the same thing share a card: claiming a turn edits it.
    waits_like: str = ""


@dataclass(frozen=True, eq=False)
class On:
    """A move that someone makes."""

    trigger: Trigger
    source: Sources
    dest: str
    guard: Guard | None = None
    effect: Action | None = None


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

    def sources(self, row: On | When) -> tuple[str, ...]:
        if row.source == ANY:
            return tuple(state.name for state in self.states if state.phase is not Phase.OVER)
        return (row.source,) if isinstance(row.source, str) else row.source
