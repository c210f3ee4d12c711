"""How books and other bots write a creature's numbers, turned into our own spelling."""

import re
from collections.abc import Callable
from functools import cache, partial

from bot.text import language
from bot.text.keywords import Word
from bot.text.names import DIE
from bot.text.tokens import MINUS, SIGN, mask_quotes
from bot.text.vocabulary import pattern, pattern_anywhere

_HP, _AC = pattern_anywhere(Word.HP), pattern_anywhere(Word.AC)
_DEX, _INIT = pattern_anywhere(Word.DEXTERITY), pattern_anywhere(Word.INITIATIVE)
_BEGINS, _LINK = r"(?<![^\s,;(])", r" ?[=:]? ?"
_OPERATOR = f"[{MINUS}+＋*×/]"
# With a space on both sides or after it, a sign belongs to the dice. In `2d6 +4` it does not.
_SPACED = rf"(?:(?: {_OPERATOR} |(?<={_OPERATOR}) )[^\s,;]{{1,30}}){{1,20}}"
_XP = r"(?:\d{1,3}(?:[,.]\d{3}){1,2}|\d{1,7})"
_RATING = rf"(?:{_XP} ?xp(?: each)?|xp{_LINK}{_XP}|cr{_LINK}\d\d?(?:/\d)?)"
_WHOLE = r"\d+(?!\w| hp(?! ?[=:\d])| turns)"
_KEYS = {"dex": Word.DEXTERITY, "prof": Word.PROFICIENCY, "init": Word.INITIATIVE}
_AVRAE = {"n": "x", "hp": "hp=", "ac": "ac=", "b": "init="}

Rewrite = str | Callable[[re.Match[str]], str]


def _closed_up(found: re.Match[str]) -> str:
    return found[1] + found[2].replace(" ", "")


_REWRITES: tuple[tuple[str, Rewrite], ...] = (
    (rf"(?<= )[{MINUS}]{{1,2}}(n|hp|ac|b) (?=\S*\d)", lambda found: _AVRAE[found[1].lower()]),
    (rf"{_BEGINS}({_HP}{_LINK})(\(?(?:{DIE})[^\s,;]{{0,30}}{_SPACED})", _closed_up),
    (rf"((?:^|[,;] ?|(?<= )[xх×] ?))((?:{DIE}) {_OPERATOR} \d+)", _closed_up),
    (rf"{_BEGINS}{_HP}{_LINK}(\d+) ?\((?:{DIE})[^()]{{0,20}}\)", r"hp=\1"),
    (rf"{_BEGINS}{_AC}{_LINK}(\d+) ?\((?!hidden\))[^()\d]{{1,60}}\)", r"ac=\1"),
    (rf"{_BEGINS}{_AC}{_LINK}\d\d? ?\[(\d\d)\]", r"ac=\1"),
    (rf"{_BEGINS}{_DEX}{_LINK}\d\d? ?\(({SIGN}\d+|0)\)", r"dex=\1"),
    (rf"{_BEGINS}{_INIT}{_LINK}({SIGN}\d+) ?\(\d+\)", r"init=\1"),
    (rf"{_BEGINS}(?!hp\b){_HP}{_LINK}(?={_WHOLE}|{DIE})", "hp="),
    (rf"{_BEGINS}(?!ac\b){_AC}{_LINK}(?={_WHOLE})", "ac="),
    (rf"(?<=\d) ?(?!hp\b){_HP}(?![^\s,;)])", " hp"),
)
_COMPILED = [(re.compile(theirs, re.I), ours) for theirs, ours in _REWRITES]
_RATINGS = re.compile(rf"[(\[]{_RATING}(?:[,;]? {_RATING})?[)\]]|(?<=\s){_RATING}(?![^\s,;])", re.I)


def ours(line: str) -> str:
    if not re.search(r"\d", line):
        return line
    for theirs, rewrite in (*_COMPILED, *_in_the_tables_words(language.current())):
        line = _outside_quotes(theirs, rewrite, line)
    return line


@cache
def _in_the_tables_words(_: str) -> list[tuple[re.Pattern[str], Rewrite]]:
    """Elsewhere `Des +2` is someone called Des."""
    return [
        (re.compile(rf"(?<= )(?!{key}\b){pattern(word)}{_LINK}(?={SIGN}?\d)", re.I), f"{key}=")
        for key, word in _KEYS.items()
    ]


def less_ratings(line: str) -> str:
    """Experience and challenge are understood, and of no use here."""
    return _outside_quotes(_RATINGS, "", line)


def _outside_quotes(theirs: re.Pattern[str], rewrite: Rewrite, line: str) -> str:
    def rewritten(masked: str, found: re.Match[str]) -> str:
        if masked[found.start() : found.end()] != found[0]:
            return found[0]
        return found.expand(rewrite) if isinstance(rewrite, str) else rewrite(found)

    return theirs.sub(partial(rewritten, mask_quotes(line)), line) if theirs.search(line) else line
