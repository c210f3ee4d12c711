"""The places where features add to what the engine does.

A feature decorates a function with `@hooks.SOME_HOOK.add`, and the engine calls each in the order
in which `bot.features` imports them. Most tables use few features, so a hook first checks cheaply
whether it has anything to do.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

from bot.engine.scene import Scene
from bot.engine.then import Redraw

_Function = TypeVar("_Function")


class Hook(list[_Function]):
    def add(self, function: _Function) -> _Function:
        self.append(function)
        return function


# Once an input's own commands are played, and within the same undo step.
AFTER_INPUT: Hook[Callable[[Scene], Iterator[Redraw]]] = Hook()
