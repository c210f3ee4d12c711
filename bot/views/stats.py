"""A creature's numbers, in words."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.text import abilities, phrases, terms
from bot.text.damage import name as type_name
from bot.text.spans import N_, phrase
from bot.views import attacks
from rules.attacks import Attack, Size
from rules.counters import Counter, Habit
from rules.stats import Guard, HitPoints, Stats

_GUARDS = {
    Guard.RESIST: N_("resists {types}"),
    Guard.IMMUNE: N_("immune to {types}"),
    Guard.VULNERABLE: N_("vulnerable to {types}"),
}
_SIZES = {
    Size.TINY: N_("tiny"),
    Size.SMALL: N_("small"),
    Size.MEDIUM: N_("medium"),
    Size.LARGE: N_("large"),
    Size.HUGE: N_("huge"),
    Size.GARGANTUAN: N_("gargantuan"),
}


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
        f"{terms.name(c.name)} {c.now}" + f"/{c.most}" * bool(c.most) for c in counters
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


def traits(stats: Stats) -> list[str]:
    """Its saves, defences and size, a line for each."""
    saves = ", ".join(f"{abilities.name(a)} {phrases.signed(n)}" for a, n in stats.saves.items())
    lines = [phrase("saves {saves}", saves=saves)] * bool(saves)
    for kind, template in _GUARDS.items():
        against = [_types(stats, kind, False)]
        if mundane := _types(stats, kind, True):
            against.append(phrase("{types} if not magic", types=mundane))
        against += [", ".join(map(terms.name, stats.immune_to))] * (kind is Guard.IMMUNE)
        lines += [phrase(template, types="; ".join(filter(None, against)))] * any(against)
    lines += [phrase("Magic Resistance")] * stats.magic_resistance
    return lines + ([phrase(_SIZES[stats.size])] if stats.size else [])


def action(attack: Attack, stats: Stats) -> str:
    """Its numbers, and what limits it."""
    parts = [attacks.brief(replace(attack, name=""))]
    made = stats.times_made(attack)
    if attack.recharge:
        parts.append(phrase("recharge {face}+", face=attack.recharge))
        parts += [phrase("not recharged")] * bool(made)
    if attack.per_day:
        left = max(0, attack.per_day - made)
        parts.append(phrase("{left}/{most} a day", left=left, most=attack.per_day))
    parts += [phrase("legendary, costs {n}", n=attack.cost)] * bool(attack.cost)
    return " · ".join(parts)


def _types(stats: Stats, kind: Guard, only_nonmagical: bool) -> str:
    alike = (d for d in stats.defences if (d.kind, d.only_nonmagical) == (kind, only_nonmagical))
    return ", ".join(type_name(defence.type) for defence in alike)


def death_saves(tally: tuple[int, int]) -> str:
    return phrase("death saves {marks}", marks="✓" * tally[0] + "✗" * tally[1])
