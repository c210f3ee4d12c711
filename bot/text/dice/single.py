"""One formula or roll on its own, and the results that players type for their own dice."""

import re

from bot.text.dice import advice, formulas, notation, rolls
from bot.text.spans import Refusal, clip
from bot.text.tokens import SIGN, integer, tidy
from rules.dice import Formula, OwnDice

_OWN = re.compile(rf"(?:^|\s|(?==))(=\s*)?({SIGN}?\d+(?:[\s,/]+\d+){{0,9}})$")
EXAMPLE = "Try 2d6+3, d20 adv or 4d6kh3."


def formula(text: str) -> Formula:
    return advice.checked(_formula, tidy(text))


def _formula(text: str) -> Formula:
    terms, rest = formulas.read(text)
    if not terms:
        raise Refusal(
            "I cannot read “{text}” as a number or dice. Try 7 or 2d6+3.", text=clip(text, 50)
        )
    if rest:
        raise notation.unreadable(rest.strip(), text[: -len(rest)])
    formulas.judge([terms])
    return terms


def roll(text: str) -> tuple[Formula, str]:
    """A formula and the comment after it. With no dice named, it is a d20."""
    first, *others = rolls.line(text)
    if others or first.times > 1:
        raise Refusal("Only one roll fits here.")
    return first.formula, first.comment


def own_dice(text: str) -> tuple[str, OwnDice | None]:
    """`who 17`, `who 17 4` or `who =22`. A bare number over 20 can only be a total."""
    found = _OWN.search(text)
    if not found:
        return text, None
    values = tuple(integer(value) for value in re.findall(rf"{SIGN}?\d+", found[2]))
    if not found[1] and re.match(SIGN, found[2]):
        raise Refusal(
            "Is {number} your modifier? Set that with /join. Here, 17 is a die and =22 a total.",
            number=found[2],
        )
    are_totals = bool(found[1]) or (len(values) == 1 and values[0] > 20)
    return text[: found.start()].strip(), OwnDice(values, are_totals)
