"""Taking one step out of a game that others have played on since, in turns side by side.

The step's changes are put back one by one, as long as no later step changed the same thing.
"""

from typing import Any

import msgspec
from msgspec import Raw

from bot.engine.state import encode
from rules.memory import KINDS, Memory

_ABSENT = object()
# Every turn adds to these; and of these, the latest turn has the last word.
_COUNTS = ("turns",)
_LATEST = ("started",)
# Which call on the party a turn belongs to.
_STRETCH = ("seed", "round", "state", "last_id")


class UndoConflict(Exception):
    """A later step builds on this one."""


def without(was: Raw, became: Raw, later: Raw) -> Raw:
    """The game `later`, as if it had never gone from `was` to what it `became`."""
    games = [msgspec.json.decode(game) for game in (was, became, later)]
    fights = [game["fight"] for game in games]
    if (
        len({(f["current_round"].get("stretch"), *(f[name] for name in _STRETCH)) for f in fights})
        > 1
    ):
        raise UndoConflict
    for fight in fights:
        now = fight["current_round"]
        now["beside"] = [now.pop("acting"), *now["beside"]] if now["acting"] else []
        now["acting"] = None
        fight["creatures"] = {c["id"]: c for c in fight["creatures"]}
    latest = (*_LATEST, *KINDS.get(fights[0]["system"], Memory).latest)
    game = _put_back(games[0], games[1], games[2], latest)
    fight, now = game["fight"], game["fight"]["current_round"]
    now["acting"] = now["beside"].pop(0) if now["beside"] else None
    fight["creatures"] = list(fight["creatures"].values())
    return Raw(encode(game))


def _put_back(was: Any, became: Any, now: Any, latest: tuple[str, ...], name: object = "") -> Any:
    if was == became or name in latest:
        return now
    # A creature's `turns` is no count, and is left out where it is 1.
    if name in _COUNTS and _ABSENT not in (was, became, now):
        return now - (became - was)
    if all(isinstance(value, dict) for value in (was, became, now)):
        parts = {
            key: _put_back(
                was.get(key, _ABSENT), became.get(key, _ABSENT), now.get(key, _ABSENT), latest, key
            )
            for key in now | was
        }
        return {key: part for key, part in parts.items() if part is not _ABSENT}
    if now == became:
        return was
    if all(isinstance(value, list) for value in (was, became, now)):
        return _put_back_items(was, became, now)
    raise UndoConflict


def _put_back_items(was: list[Any], became: list[Any], now: list[Any]) -> list[Any]:
    added, left = list(became), list(now)
    for place, item in enumerate(was):
        if item in added:
            added.remove(item)
        elif item in now:
            raise UndoConflict
        else:
            left.insert(place, item)
    for item in added:
        if item not in left:
            raise UndoConflict
        left.remove(item)
    return left
