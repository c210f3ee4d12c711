"""Taking back one change to a secret that may have changed again since.

An amount moves back by as much as the step moved it. Anything else was replaced outright by the
later change, which stands. None is something that is not there.
"""

from collections import Counter
from dataclasses import fields, is_dataclass, replace
from typing import Any

from rules.creatures import Foes

# The shelves of the screen, and the fields of what is on them, that go up and down by steps.
AMOUNTS = ("now", "temp", "damage")


def reverted(name: str, was: Any, became: Any, now: Any) -> Any:
    if now == became:
        return was
    if was == became:
        return now
    sample = became if was is None else was
    if isinstance(sample, dict):
        was, became, now = was or {}, became or {}, now or {}
        each = {k: reverted(name, was.get(k), became.get(k), now.get(k)) for k in now | was}
        return {key: value for key, value in each.items() if value is not None} or None
    if isinstance(sample, int) and name in AMOUNTS:
        return max(0, (now or 0) + (was or 0) - (became or 0))
    if isinstance(sample, Foes):
        return was and _lot(was, became, now)
    if is_dataclass(sample) and hasattr(sample, "now"):
        return was and _gauge(was, became, now) if became else now
    return now


def _gauge(was: Any, became: Any, now: Any) -> Any:
    """Hit points, or anything else with a `now` and perhaps a `most`."""
    if now is None or getattr(now, "most", None) != getattr(became, "most", None):
        return now
    merged = _field_by_field(was, became, now)
    if most := getattr(merged, "most", None):
        return replace(merged, now=min(merged.now, most))
    return merged


def _lot(was: Foes, became: Foes | None, now: Foes | None) -> Foes | None:
    """Hidden foes: those whom the step took out go back in, and those that it put in come out."""
    before, after, lot = _members(was), _members(became), _members(now)
    returning = list((Counter(before) - Counter(after)).elements())
    for points in (Counter(after) - Counter(before)).elements():
        if points in lot:
            lot.remove(points)
        elif returning:
            # Changed again since: that stands.
            returning.pop()
        elif lot:
            del lot[0]
    if not (lot := returning + lot):
        return None
    sheet = _field_by_field(was, became, now) if became and now else now or was
    hp = tuple(points or max(lot) for points in lot) if any(lot) else ()
    return replace(sheet, count=len(lot), hp=hp)


def _members(lot: Foes | None) -> list[int]:
    return list(lot.hp or [0] * lot.count) if lot else []


def _field_by_field(was: Any, became: Any, now: Any) -> Any:
    names = [part.name for part in fields(now)]
    return replace(
        now, **{n: reverted(n, *(getattr(one, n) for one in (was, became, now))) for n in names}
    )
