"""An attack, in words. It is told what came of the dice, and never an armour class."""

from bot.text import phrases
from bot.text.dice import wording
from bot.text.spans import Text, join, say, say_n
from rules import attacks
from rules.attacks import Attack, Verdict
from rules.creatures import Creature
from rules.dice import Throw, total


def heading(attackers: list[Creature], target: Creature, attack: Attack) -> Text:
    who = say("🎯 *{}* → *{}*", phrases.names(attackers), target.name)
    name = [say("{}", attack.name)] if attack.name else []
    return join([who, *name, *([wording.note(attack.note)] if attack.note else [])], " · ")


def blow(to_hit: list[Throw], damage: list[Throw], verdict: Verdict, is_critical: bool) -> Text:
    roll, natural = wording.result(to_hit), attacks.natural(to_hit)
    if verdict is Verdict.MISS:
        if natural == 1:
            return say("{roll}: a natural 1, miss.", roll=roll)
        return say("{roll}: miss.", roll=roll)
    is_plain = wording.working(damage) == str(total(damage))
    dealt = (
        say("*{}*", total(damage)) if is_plain else wording.counted(damage, max(0, total(damage)))
    )
    if verdict is Verdict.HIT:
        if is_critical:
            return say("{roll}: *critical hit!* Damage: {damage}", roll=roll, damage=dealt)
        return say("{roll}: *hit.* Damage: {damage}", roll=roll, damage=dealt)
    if natural == 20:
        return say("{roll} to hit, a natural 20! Damage: {damage}", roll=roll, damage=dealt)
    if is_critical and natural > 1:
        return say("{roll} to hit, critical if it does. Damage: {damage}", roll=roll, damage=dealt)
    if natural == 1:
        return say("{roll} to hit, a natural 1. Damage: {damage}", roll=roll, damage=dealt)
    return say("{roll} to hit. Damage: {damage}", roll=roll, damage=dealt)


def unspent(count: int) -> Text:
    return say_n("{n} attack was not needed.", "{n} attacks were not needed.", count)


def brief(attack: Attack) -> str:
    """`sword +5 1d8+3`"""
    bonuses = "/".join(map(_bonus, (attack.to_hit, *attack.further)))
    crit = f" crit {attack.crit_from}" if attack.crit_from < 20 else ""
    return f"{attack.name} {bonuses} {attack.damage}{crit}"


def _bonus(to_hit: str) -> str:
    bonus = to_hit.removeprefix("1d20")
    return bonus or "+0" if bonus[:1] in ("", "+", "-") else to_hit
