"""Notation that has strayed into a name. It is asked about, and quotes make it plain text."""

import re

from bot.chat.text import Refusal, clip
from bot.parsing import words
from bot.parsing.vocabulary import Word, pattern_anywhere
from bot.parsing.words import MINUS, SIGN

__all__: list[str] = []

# A die with no count is taken only by its commonest letters, since T800 is a name.
DIE = r"(?:\d+[dкдwt]|[dкд])(?:\d+|%)|\d+df"
TIMES = "[x×хX]"

_STATISTIC = (
    f"(?:{pattern_anywhere(Word.HP, Word.AC, Word.INITIATIVE)}"
    "|str|dex|con|int|wis|cha|mod|prof|dc|cr|xp|hd|lv|atk|speed|turns|thac0)"
)
_STRAY = re.compile(
    "|".join(
        (
            rf"(?<![^\W_])(?:{DIE})",
            rf"(?<![^\s(\[])(?:{SIGN}\d|[+＋*×=]+(?!\S)|[*/^<>@]\s?\d|[{MINUS}]{{1,2}}[a-z]+\s+\S*\d)",
            r"[+＋×]\d|\d\*\d|\S=|=\S",
            rf"(?<![^\s(\[])(?:{TIMES}\s?\d+|\d+{TIMES})(?!\w)",
            rf"(?<!\w){_STATISTIC}[\s:]*{SIGN}?\d",
            r"\d\s?(?:hp|ac|xp|turns)(?!\w)",
        )
    ),
    re.I,
)
_BONUS = re.compile(rf"(?<![^\s(]){SIGN}(?:{DIE}|\d+)(?:\s?(?:hp|ac))?(?![^\s),])", re.I)


def stray(text: str, bonuses: bool = False) -> str:
    """The first word outside quotes that looks like dice, an operator, a key or a statistic.

    Where `bonuses` is set, as for an effect, a signed amount has no other reading and may stay.
    """
    masked = words.mask_quotes(text)
    if bonuses:
        masked = _BONUS.sub(lambda bonus: "_" * len(bonus[0]), masked)
    found = _STRAY.search(masked)
    if not found:
        return ""
    end = masked.find(" ", found.end())
    return text[masked.rfind(" ", 0, found.start()) + 1 : end if end >= 0 else None]


def must_be_plain(text: str, bonuses: bool = False) -> None:
    if piece := stray(text, bonuses):
        raise Refusal(
            "“{piece}” looks like notation, which I cannot use there. "
            'If it is part of the name, put that in quotes: "{name}".',
            piece=clip(piece, 30),
            name=clip(text, 60),
        )


def name(text: str) -> str:
    """A name that someone is giving to something."""
    must_be_plain(words.tidy(text))
    return words.name(text)
