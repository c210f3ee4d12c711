"""The speaker's bestiary. It is fetched only as far as it is needed, and written by the outcome.

A block that differs from the one kept under its name waits beside it, until the GM picks one.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bot.chat import Want
from bot.engine import migration
from bot.engine.scene import Scene
from bot.text.blocks.model import Block
from bot.text.confusables import loose
from bot.text.spans import Refusal
from bot.text.tokens import tidy, unquote
from rules import limits

KEPT = "kept:"
WAITING = "waiting:"


class OutOfReach(Refusal):
    """It is on a node that is down, and the table must play on."""


class _Stored(msgspec.Struct):
    format: int
    block: Block


@dataclass
class Added:
    new: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    # Different blocks that came under one name. The first counts.
    doubled: list[str] = field(default_factory=list)


def key(name: str) -> str:
    """Case and accents apart, a name must be exact."""
    return loose(unquote(tidy(name)))


def keys(scene: Scene, shelf: str = KEPT) -> list[str]:
    changed = scene.outcome.monsters
    fields = {*_fetch(scene, Want.BESTIARY), *changed}
    there = (name for name in fields if name.startswith(shelf) and changed.get(name, True))
    return sorted(name.removeprefix(shelf) for name in there)


def blocks(scene: Scene, wanted: Iterable[str], shelf: str = KEPT) -> dict[str, Block]:
    """By key, and only those that are there."""
    return {name: _opened(stored) for name, stored in _read(scene, wanted, shelf).items()}


def add(scene: Scene, arriving: list[Block]) -> Added:
    added, first = Added(), dict[str, Block]()
    for block in arriving:
        if first.setdefault(key(block.name), block) != block:
            added.doubled.append(block.name)
    kept, asked = set(keys(scene)), keys(scene, WAITING)
    if len(kept | first.keys()) > max(limits.MONSTERS, len(kept)):
        raise Refusal(
            "A bestiary holds at most {most} monsters, and yours has {count}. I added none to it.",
            most=limits.MONSTERS,
            count=len(kept),
        )
    old, changes = _read(scene, sorted(kept & first.keys()), KEPT), dict[str, bytes | None]()
    for name, block in first.items():
        stored = msgspec.json.encode(_Stored(migration.FORMAT, block))
        if name not in old:
            changes[KEPT + name] = stored
            added.new.append(block.name)
        elif stored == old[name]:
            changes |= {WAITING + name: None} if name in asked else {}
            added.known.append(block.name)
        else:
            changes[WAITING + name] = stored
            added.waiting.append(block.name)
    if len(added.waiting) > 1:
        # They are asked about all at once, and the answer must be about no others.
        scene.outcome.monsters |= {WAITING + name: None for name in asked}
    scene.outcome.monsters |= changes
    return added


def settle(scene: Scene, wanted: list[str], replace: bool) -> list[str]:
    """Returns the names of those that were waiting."""
    waiting = _read(scene, wanted, WAITING)
    for name, stored in waiting.items():
        scene.outcome.monsters |= {WAITING + name: None} | (
            {KEPT + name: stored} if replace else {}
        )
    return [_opened(stored).name for stored in waiting.values()]


def drop(scene: Scene, wanted: list[str]) -> None:
    scene.outcome.monsters |= {shelf + name: None for name in wanted for shelf in (KEPT, WAITING)}


def _read(scene: Scene, wanted: Iterable[str], shelf: str) -> dict[str, bytes]:
    fields = [shelf + name for name in dict.fromkeys(wanted)]
    stored = _fetch(scene, Want.MONSTERS, "\n".join(fields)) if fields else {}
    latest = {name: scene.outcome.monsters.get(name, stored.get(name)) for name in fields}
    return {name.removeprefix(shelf): value for name, value in latest.items() if value}


def _fetch(scene: Scene, want: Want, fields: str = "") -> Any:
    if (found := scene.need(want, fields)) is None:
        raise OutOfReach("I cannot reach your bestiary just now.")
    return found


def _opened(stored: bytes) -> Block:
    if not migration.is_current(stored):
        raise Refusal("A newer whosup kept that monster, so I cannot read it.")
    return msgspec.json.decode(stored, type=_Stored).block
