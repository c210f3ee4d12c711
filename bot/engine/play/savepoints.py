"""How far a message has been played, and how much of it must stand.

No answer may depend on a die that is not stored. So when a message is refused after dice have
fallen, it is played again as far as its last roll, and that much is kept. It can stop at a
savepoint: after a move on the chart, or after a whole command.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from bot.engine.events import Savepoint, Thrown, ThrownAside
from bot.engine.scene import Scene
from rules.events import Rolled
from rules.fight import Event

_Asked = TypeVar("_Asked")


class StopReplay(Exception):
    """The message has been played as far as it stands."""


def reach(scene: Scene, ends_a_command: bool) -> None:
    scene.record(Savepoint(ends_a_command))
    if scene.stop_at and len(scene.happened(Savepoint)) == scene.stop_at:
        raise StopReplay


def as_far_as_it_stands(playing: Iterator[_Asked]) -> list[_Asked]:
    """What the handlers ask for, up to where a replay stops."""
    asked: list[_Asked] = []
    with suppress(StopReplay):
        for then in playing:
            asked += [then]
    return asked


def last_to_keep(scene: Scene) -> int:
    """The number of the savepoint up to which the message stands; 0 if it has rolled nothing."""
    count, kept, has_rolled = 0, 0, False
    for event in scene.happened(Event):
        if isinstance(event, Rolled | ThrownAside):
            has_rolled = True
        elif isinstance(event, Savepoint):
            count += 1
            if has_rolled:
                kept, has_rolled = count, not event.ends_a_command
    return kept


def loose_dice(scene: Scene) -> list[Thrown]:
    """Those that have been thrown since the last savepoint."""
    loose: list[Thrown] = []
    for event in scene.happened(Event):
        if isinstance(event, Savepoint):
            loose.clear()
        elif isinstance(event, Thrown):
            loose.append(event)
    return loose + [Thrown(name) for name in scene.fight.fell]
