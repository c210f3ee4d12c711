"""An attack's formulas, held to the same rules whether they are typed or come from a file."""

import re

from msgspec.structs import replace

from bot.text import tokens
from bot.text.dice import formulas, rolls
from bot.text.spans import Refusal, clip
from bot.text.tokens import SIGN, tidy
from rules import limits
from rules.attacks import Attack, Rider
from rules.dice import Formula
from rules.notation import spelt


def to_hit(text: str) -> tuple[Formula, str]:
    """The roll that the text starts with, and what follows it."""
    roll, rest = formulas.read(text)
    if roll and re.match(SIGN, text) and not formulas.is_a_lone_d20(roll[0]):
        roll = (rolls.D20, *roll)
    if not roll or not formulas.is_a_lone_d20(d20 := roll[0]) or d20.sign < 0 or d20.factors:
        raise unreadable(text)
    return roll, rest


def as_if_typed(attack: Attack) -> Attack:
    """For one that comes from a file."""
    save = attack.save
    if not (attack.is_aimed or save or attack.routine) or (attack.further and not attack.to_hit):
        raise unreadable(attack.name)
    if len(attack.note) > limits.ATTACK:
        raise too_long()
    return replace(
        attack,
        name=_name(attack.name),
        to_hit=attack.to_hit and _whole(attack.to_hit, is_to_hit=True),
        further=tuple(_whole(one, is_to_hit=True) for one in attack.further),
        damage=_damage(attack.damage),
        note=tidy(attack.note),
        effects=_riders(attack.effects),
        save=save and replace(save, damage=_damage(save.damage), effects=_riders(save.effects)),
    )


def unreadable(text: str) -> Refusal:
    return Refusal(
        "I cannot read “{text}” as an attack. Give the bonus with its sign and then the damage, "
        "as in `/hit Ogre: +5 1d8+3`.",
        text=clip(text, 50),
    )


def too_long() -> Refusal:
    return Refusal("An attack has at most {most} characters.", most=limits.ATTACK)


def _name(text: str) -> str:
    return tokens.name(f'"{tidy(text)}"')


def _riders(riders: tuple[Rider, ...]) -> tuple[Rider, ...]:
    return tuple(replace(rider, name=_name(rider.name)) for rider in riders)


def _damage(text: str) -> str:
    return text and _whole(text, is_to_hit=False)


def _whole(text: str, is_to_hit: bool) -> str:
    formula, rest = to_hit(tidy(text)) if is_to_hit else formulas.read(tidy(text))
    if rest or not formula:
        raise unreadable(text)
    formulas.judge([formula])
    return spelt(formula)
