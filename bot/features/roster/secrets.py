"""What players must not read in a command that brings on foes."""

import re

from bot.engine.input.secrets import numbers_in, words_in
from bot.engine.scene import Scene
from bot.text import encounters, hidden, traits
from bot.text.blocks import pastes
from bot.text.keywords import Word
from bot.text.tokens import SIGN
from bot.text.vocabulary import pattern_anywhere

_STATISTIC = pattern_anywhere(Word.HP, Word.AC)
_AMOUNT = rf"[(\[]?d?\d[^\s,;]*(?: ?{SIGN} ?\d+)?"
_OF_A_FOE = re.compile(
    rf"(?<![^\W\d]){_STATISTIC}[\s:=.]*{SIGN}?{_AMOUNT}|(?<!\d)\d+ ?{_STATISTIC}(?!\w)", re.I
)


def of_foes(scene: Scene, text: str) -> set[str]:
    if encounters.is_one(text) or pastes.is_surely_one(text):
        return numbers_in(text)
    if hints := hidden.hints(text):
        return words_in(text) - {*hints, "hidden"} or {*hints}
    return numbers_in(" ".join(_OF_A_FOE.findall(text))) | traits.values_in(text)
