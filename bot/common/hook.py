"""A list of functions that others add to, by decorator."""

from bisect import bisect, insort
from collections.abc import Callable
from typing import TypeVar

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
