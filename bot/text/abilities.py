"""The six abilities, and a saving throw as it is typed: `dex 15`, or `DC 15 Dex`.

They are read in all four languages at any table.
"""

import re
from functools import cache
from typing import NamedTuple

from bot.text.keywords import Word
from bot.text.spans import N_, Refusal, phrase
from bot.text.tokens import MINUS, integer, mask_quotes
from bot.text.vocabulary import pattern_anywhere
from rules import limits
from rules.attacks import Ability

_WORDS = {
    Ability.STR: (Word.STRENGTH, N_("Str")),
    Ability.DEX: (Word.DEXTERITY, N_("Dex")),
    Ability.CON: (Word.CONSTITUTION, N_("Con")),
    Ability.INT: (Word.INTELLIGENCE, N_("Int")),
    Ability.WIS: (Word.WISDOM, N_("Wis")),
    Ability.CHA: (Word.CHARISMA, N_("Cha")),
}
ABILITY = pattern_anywhere(*(word for word, _ in _WORDS.values()))


class FoundSave(NamedTuple):
    ability: Ability
    dc: int
    start: int
    end: int


def ability_of(word: str) -> Ability | None:
    for ability, (forms, _) in _WORDS.items():
        if re.fullmatch(pattern_anywhere(forms), word, re.I):
            return ability
    return None


def name(ability: Ability) -> str:
    return phrase(_WORDS[ability][1])


def find_save(text: str) -> FoundSave | None:
    """The saving throw in the text, outside quotes."""
    found = list(_saves().finditer(mask_quotes(text)))
    if not found:
        return None
    if len(found) > 1:
        raise Refusal("Give one saving throw at a time.")
    (save,) = found
    ability, dc = ability_of(save["first"] or save["last"]), integer(save["dc"] or save["dc_first"])
    if not 1 <= dc <= limits.DC:
        raise Refusal("A DC goes from 1 to {most}.", most=limits.DC)
    assert ability
    return FoundSave(ability, dc, save.start(), save.end())


def is_half_a_save(text: str) -> bool:
    """An ability that lacks its DC, or the other way round."""
    halves = rf"(?<!\w)(?:{pattern_anywhere(Word.DC)}[ :=]*\d|{ABILITY}(?!\w))"
    return bool(re.search(halves, mask_quotes(text), re.I))


@cache
def _saves() -> re.Pattern[str]:
    dc, save = pattern_anywhere(Word.DC), pattern_anywhere(Word.SAVING_THROW)
    # A number that begins a formula is no DC.
    number = rf"\d+(?![\w*×/]|[+{MINUS}]\d)"
    ability_first = (
        rf"(?:{save} (?:de )?)?(?P<first>{ABILITY})(?:[ -]?{save})?[ :=,.]*(?:vs\.? )?"
        rf"(?:{dc}[ :=]*)?(?P<dc>{number})(?: {save}(?!\w))?"
    )
    dc_first = (
        rf"(?:vs\.? )?{dc}[ :=]*(?P<dc_first>\d+),? (?:{save} (?:de )?)?(?P<last>{ABILITY})"
        rf"(?:[ -]?{save})?(?!\w)"
    )
    return re.compile(rf"(?<!\w)(?:{dc_first}|{ability_first})", re.I)
