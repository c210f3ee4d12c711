"""A creature's numbers, in words."""

from collections.abc import Iterable

from bot.text.spans import phrase
from rules.counters import Counter, Habit
from rules.stats import HitPoints, Stats


def numbers(stats: Stats, fresh: bool = False) -> str:
    """`10/40 hp, AC 15, legendary 2/3`. One who is `fresh` and unhurt has just `40 hp`."""
    points = hit_points(stats.hp) if stats.hp else damage(stats.damage)
    if fresh and stats.hp and stats.hp == HitPoints(stats.hp.most, stats.hp.most):
        points = phrase("{hp} hp", hp=stats.hp.most)
    armour = "" if stats.ac is None else phrase("AC {ac}", ac=stats.ac)
    return ", ".join(filter(None, (points, armour, brief(stats.counters))))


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
