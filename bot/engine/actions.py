"""What a feature says of its kind of action, so that menus and declared turns can play it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.engine.scene import Scene
from bot.text.spans import Text
from rules.actions import Action
from rules.creatures import Creature


class Plan(NamedTuple):
    """The declared turn that an action is to be part of."""

    actors: list[Creature]
    earlier: list[Action]
    # All that the speaker has declared for other turns.
    others: list[Action]


class Kind(NamedTuple):
    # The command that makes one. Whoever may not give it may not tap it either.
    command: str
    # From the command's text: the action, and any narration that came with it.
    plan: Callable[[Scene, str, Plan], tuple[Action, str]]
    # For the speaker, now: checks it, plays it and posts it.
    do: Callable[[Scene, list[Creature], Any], None]
    # Why it can no longer be played as this user declared it, or nothing. The table reads this.
    obstacle: Callable[[Scene, list[Creature], Any, str], Text]
    # Plays one that has no obstacle, and puts it into words.
    play: Callable[[Scene, list[Creature], Any, str], Text]


_BY_TYPE: dict[type[Action], Kind] = {}
BY_COMMAND: dict[str, Kind] = {}


def declare(type: type[Action], kind: Kind) -> None:
    _BY_TYPE[type] = BY_COMMAND[kind.command] = kind


def kind_of(action: Action) -> Kind:
    return _BY_TYPE[type(action)]
