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
from rules.fight import Fight, Move, Who
from rules.refusals import Reason
from rules.system import System


class Phase(StrEnum):
    OVER = "over"
    SETUP = "setup"
    SEIZE = "seize"
    TURNS = "turns"
    ROUND_END = "round_end"


class Trigger(StrEnum):
    """Any string is a trigger: a system names those that are its alone in its own chart."""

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
    # These three repeat what the wait says, for programs that read them here.
    up: Who | None = None
    rollers: Who | None = None
    gm_decides: bool = False
    # States that wait for the same thing share a card: claiming a turn edits it.
    waits_like: str = ""
    wait: Wait = _NOTHING

    def __post_init__(self) -> None:
        if (wait := self.wait) is not _NOTHING:
            rollers = wait.who if wait.is_for_a_chore else None
            vars(self).update(up=wait.up, rollers=rollers, gm_decides=wait.gm_decides)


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

    def sources(self, row: On | When) -> tuple[str, ...]:
        if row.source == ANY:
            return tuple(state.name for state in self.states if state.phase is not Phase.OVER)
        return (row.source,) if isinstance(row.source, str) else row.source
