"""Notation that has strayed into a name. It is asked about, and quotes make it plain text."""

import re

from bot.text import tokens
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, SIGN
from bot.text.vocabulary import pattern_anywhere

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
            rf"(?<![^\W_])(?:{DIE})(?!\d|[a-z]{{2,}}\b)",
            rf"(?<![^\s(\[])(?:{SIGN}\d|[+＋*×=]+(?!\S)|[*/^<>@]\s?\d|[{MINUS}]{{1,2}}[a-z]+\s+\S*\d)",
            r"[+＋×]\d|\d[*/]\d|\S=|=\S|[^\W\d]:\d",
            rf"(?<![^\s(\[])(?:{TIMES}\s?\d+|\d+{TIMES})(?!\w)",
            rf"(?<!\w){_STATISTIC}[\s:]*{SIGN}?\d",
            r"\d\s?(?:hp|ac|xp|turns)(?!\w)",
        )
    ),
    re.I,
)
# What may stay where it has no other reading: an effect's signed amount, and a title's date.
BONUS = re.compile(rf"(?<![^\s(]){SIGN}(?:{DIE}|\d+)(?:\s?(?:hp|ac))?(?![^\s),])", re.I)
DATE = re.compile(r"(?<!\S)\d+(?:/\d+)+(?![^\s,:])")


def stray(text: str, but: re.Pattern[str] | None = None) -> str:
    """The first word outside quotes that looks like dice, an operator, a key or a statistic."""
    masked = tokens.mask_quotes(text)
    if but:
        masked = but.sub(lambda spared: "_" * len(spared[0]), masked)
    found = _STRAY.search(masked)
    if not found:
        return ""
    end = masked.find(" ", found.end())
    return text[masked.rfind(" ", 0, found.start()) + 1 : end if end >= 0 else None]


def must_be_plain(text: str, but: re.Pattern[str] | None = None) -> None:
    if piece := stray(text, but):
        raise Refusal(
            "“{piece}” looks like notation, which I cannot use there. "
            'If it is part of the name, put that in quotes: "{name}".',
            piece=clip(piece, 30),
            name=clip(text, 60),
        )


def name(text: str) -> str:
    """A name that someone is giving to something."""
    must_be_plain(tokens.tidy(text))
    return tokens.name(text)
