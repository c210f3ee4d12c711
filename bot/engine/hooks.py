"""The places where features add to what the engine does.

A feature decorates a function with `@hooks.SOME_HOOK.add`, and the engine calls each in the order
in which `bot.features` imports them. Most tables use few features, so a hook first checks cheaply
whether it has anything to do.
"""

from bisect import bisect, insort
from collections.abc import Callable, Iterator
from typing import TypeVar

from bot.engine.cards.choice import Choice, Rows
from bot.engine.catalog import Command
from bot.engine.scene import Scene
from bot.engine.state import Table
from bot.engine.then import Redraw
from bot.systems.parts import Tip
from bot.text.spans import Text
from bot.views.public import Public

_Function = TypeVar("_Function")


class Hook(list[_Function]):
    def __init__(self) -> None:
        self._places: list[int] = []

    def add(self, function: _Function) -> _Function:
        return self.at(50)(function)

    def at(self, place: int) -> Callable[[_Function], _Function]:
        """Where the order shows: lower places come first, and `add` takes the 50th."""

        def enter(function: _Function) -> _Function:
            self.insert(bisect(self._places, place), function)
            insort(self._places, place)
            return function

        return enter


# Once an input's own commands are played, and within the same undo step.
AFTER_INPUT: Hook[Callable[[Scene], Iterator[Redraw]]] = Hook()

# A card's rows of buttons; its last row, once the fight has begun; and the lines under its roster.
CARD_ROWS: Hook[Callable[[Public], Rows]] = Hook()
CARD_CHOICES: Hook[Callable[[Public], list[Choice]]] = Hook()
CARD_LINES: Hook[Callable[[Public], list[Text]]] = Hook()
# What a new card of a table's first fight might explain. Each tip is given once.
TIPS: Hook[Callable[[Public], Tip | None]] = Hook()
ADDED_TO_A_CHAT: Hook[Callable[[Scene], None]] = Hook()
# After each command, given the one that follows. True if the engine is to leave the fight as it is.
IN_PLACE_OF_SETTLING: Hook[Callable[[Scene, Command | None], bool]] = Hook()
# After each public step that is undone or redone.
AFTER_UNDO: Hook[Callable[[Scene], object]] = Hook()
# When a feature next has something to do, unless the clocks are paused; and doing it, if it is due.
TIMER_DUE: Hook[Callable[[Table], float | None]] = Hook()
ON_THE_TIMER: Hook[Callable[[Scene], bool]] = Hook()
