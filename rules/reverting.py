"""Taking back one change behind the screen, where things may have changed again since.

An amount moves back by as much as the step moved it. Anything else was replaced outright by the
later change, which stands. None is something that is not there.
"""

from dataclasses import fields
from typing import Any

from msgspec import json, structs

from rules import limits
from rules.counters import Counter
from rules.creatures import Creature
from rules.screen import Held, Screen
from rules.stats import Defence, HitPoints, Stats

# Those of a creature's stats that are lists, merged entry by entry, and how long each may get.
_LISTS = {
    "counters": None,
    "defences": limits.DEFENCES,
    "attacks": limits.ACTIONS,
}


def changes(was: Screen, became: Screen) -> tuple[Screen, Screen]:
    """Both, cut down to the entries in which they differ."""
    parts = Screen(), Screen()
    for shelf, key in _differences(was, became):
        for whole, part in zip((was, became), parts, strict=True):
            if key in getattr(whole, shelf):
                getattr(part, shelf)[key] = getattr(whole, shelf)[key]
    for foe in parts[0].foes.keys() | parts[1].foes.keys():
        keys = [whole.foes.get(foe, Held()).shared for whole in (was, became)]
        for whole, part, key in zip((was, became), parts, keys, strict=True):
            if key and keys[0] != keys[1]:
                part.shared[key] = whole.shared[key]
    return parts


def revert(screen: Screen, was: Screen, became: Screen) -> None:
    for shelf, key in _differences(was, became):
        if shelf == "foes":
            _revert_a_foe(screen, was, became, key)
            continue
        value = reverted(*(getattr(one, shelf).get(key) for one in (was, became, screen)))
        if value is None:
            getattr(screen, shelf).pop(key, None)
        else:
            getattr(screen, shelf)[key] = value


def _revert_a_foe(screen: Screen, was: Screen, became: Screen, foe: int) -> None:
    before, after = was.foes.get(foe), became.foes.get(foe)
    if before and after and before.shared == after.shared and screen.foes.get(foe) == after:
        # As is usual, nothing has changed since, and there is nothing to merge.
        screen.foes[foe] = before
    else:
        screen.shelve(foe, reverted(*(one.of_foe(foe) for one in (was, became, screen))))


def reverted(was: Any, became: Any, now: Any) -> Any:
    if now == became:
        return was
    if was == became:
        return now
    if was is None and isinstance(became, Creature | HitPoints | Counter):
        return None
    match was, became, now:
        case Stats(), Stats(), Stats():
            return _stats(was, became, now)
        case Creature(), Creature(), Creature():
            return Creature(*_each(was, became, now, Creature.__struct_fields__))
        case HitPoints(), HitPoints(), HitPoints() if now.most == became.most:
            left = _moved_back(was.now, became.now, now.now, was.most)
            return HitPoints(left, was.most, _moved_back(was.temp, became.temp, now.temp))
        case Counter(), Counter(), Counter() if (now.most, now.habit) == (
            became.most,
            became.habit,
        ):
            left = _moved_back(was.now, became.now, now.now, was.most or limits.NUMBER)
            return Counter(now.name, left, was.most, was.habit)
        case dict(), dict(), dict():
            each = {key: reverted(was.get(key), became.get(key), now.get(key)) for key in now | was}
            return {key: value for key, value in each.items() if value is not None}
    return now


def _differences(was: Screen, became: Screen) -> list[tuple[str, Any]]:
    """What is shared is no entry of its own: it goes with the foes who have it."""
    found = []
    for shelf in (shelf.name for shelf in fields(Screen) if shelf.name != "shared"):
        before, after = getattr(was, shelf), getattr(became, shelf)
        unequal = [k for k in sorted(before | after) if before.get(k) != after.get(k)]
        if shelf == "hidden":
            # Creatures compare by identity.
            unequal = [
                k for k in unequal if json.encode(before.get(k)) != json.encode(after.get(k))
            ]
        found += [(shelf, key) for key in unequal]
    return found


def _stats(was: Stats, became: Stats, now: Stats) -> Stats:
    merged = Stats(*_each(was, became, now, Stats.__struct_fields__))
    lists = {}
    for name, most in _LISTS.items():
        named = ({_name(e): e for e in getattr(one, name)} for one in (was, became, now))
        lists[name] = tuple(reverted(*named).values())[:most]
    return structs.replace(
        merged, damage=_moved_back(was.damage, became.damage, now.damage), **lists
    )


def _name(entry: Any) -> object:
    return entry if isinstance(entry, Defence) else entry.name.casefold()


def _each(was: Any, became: Any, now: Any, names: Any) -> list[Any]:
    return [reverted(*(getattr(one, name) for one in (was, became, now))) for name in names]


def _moved_back(was: int, became: int, now: int, most: int = limits.NUMBER) -> int:
    return max(0, min(most, now + was - became))
