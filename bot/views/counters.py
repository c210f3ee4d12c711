"""Counters and hit points, in words."""

from collections.abc import Iterable

from bot.text.spans import phrase
from rules.counters import Counter, Habit
from rules.creatures import HitPoints


def brief(counters: Iterable[Counter]) -> str:
    """`legendary 2/3, Frightened 1`"""
    return ", ".join(
        f"{c.name} {c.now}/{c.most}" if c.most else f"{c.name} {c.now}" for c in counters
    )


def explained(counter: Counter) -> str:
    shown = brief([counter])
    if counter.habit is Habit.REFILL:
        return phrase("{counter}, refilled as their turn starts", counter=shown)
    if counter.habit is Habit.FADE:
        return phrase("{counter}, one less as their turn ends", counter=shown)
    return shown


def damage(total: int) -> str:
    return phrase("{n} damage taken", n=total) if total else ""


def hit_points(hp: HitPoints) -> str:
    points = f"{hp.now}/{hp.most}"
    if hp.temp:
        return phrase("{hp} hp +{temp} temp", hp=points, temp=hp.temp)
    return phrase("{hp} hp", hp=points)
