"""The six abilities of a printed block: their modifiers, and their saves."""

import re

from bot.text.blocks.labels import SIGNED, label
from bot.text.blocks.model import ABILITIES
from bot.text.keywords import Word
from bot.text.tokens import MINUS, SIGN, integer

ABILITY = (
    r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?"
    r"|cha(?:risma)?)"
)
# A score with its modifier and its save, a modifier, or a score.
_VALUES = (
    rf"(?:(?P<score>\d\d?)(?![\w/])(?:\s?\(?\s?(?P<mod>{SIGNED}|0\b)(?:\s?\))?"
    rf"(?:\s(?P<save>{SIGNED}))?)?|(?P<alone>{SIGNED}))"
)
DEXTERITY = re.compile(label(Word.DEXTERITY) + _VALUES, re.I)
_LABELLED = re.compile(rf"(?<![\w-])(?P<ability>{ABILITY})[\s:.=]{{0,9}}{_VALUES}", re.I)
# Six headings or a key, and then six values.
ROW = re.compile(
    rf"(?:{label(Word.STRENGTH)}{label(Word.DEXTERITY)}(?:[^\W\d]{{2,16}}\.?\s){{4}}"
    rf"|\b(?:stats|abilities|scores)\s?:[\s\[]*)(?:score\s)?((?:[{MINUS}\d\s,()+＋]){{11,160}})",
    re.I,
)
# The same under headings in a language that we do not know.
_BARE_ROW = re.compile(r"(?<!\S)" + " ".join([rf"\d\d? ?\(({SIGN}?\d\d?)\)"] * 6))
_INITIALS = re.compile(
    rf"\bS\s?({SIGNED}),?\sD\s?({SIGNED})"
    + "".join(rf"(?:,?\s{initial}\s?({SIGNED}))?" for initial in ("C", "I", "W", "Ch"))
)
_LISTED = re.compile(
    rf"\b(?:saving throws?|saves)[ :]{{0,3}}((?:{ABILITY}[ :.]{{0,2}}{SIGNED}[,; ]{{0,2}}){{1,6}})",
    re.I,
)
_SAVE_ROW = re.compile(rf"\bsaves?:?((?: {SIGNED}){{6}})", re.I)
_THREE_SAVES = re.compile(rf"\b(fort|ref|will)(?:itude|lex)?:? ({SIGNED})", re.I)
_THEIR_ABILITIES = {"fort": "con", "ref": "dex", "will": "wis"}


def modifiers(line: str) -> dict[str, int]:
    line = _LISTED.sub("", line)
    if six := _INITIALS.search(line) or _BARE_ROW.search(line):
        return {
            a: integer(value) for a, value in zip(ABILITIES, six.groups(), strict=True) if value
        }
    if row := ROW.search(line):
        scores = re.findall(rf"(?<![{MINUS}+＋\d(])(?<!{SIGN}\s)\d+", row[1])
        signed = re.findall(SIGNED, row[1])
        if len(scores) > 5:
            return dict(zip(ABILITIES, (of_a_score(integer(s)) for s in scores), strict=False))
        if len(signed) > 5:
            return dict(zip(ABILITIES, map(integer, signed), strict=False))
    found = {"dex": _modifier(dex)} if (dex := DEXTERITY.search(line)) else {}
    for one in _LABELLED.finditer(line):
        found.setdefault(key(one["ability"]), _modifier(one))
    return found


def saves(head: str) -> dict[str, int]:
    if three := _THREE_SAVES.findall(head):
        return {_THEIR_ABILITIES[key(name, 4)]: integer(bonus) for name, bonus in three}
    found = modifiers(head)
    found |= {key(a["ability"]): integer(a["save"]) for a in _LABELLED.finditer(head) if a["save"]}
    if row := _SAVE_ROW.search(head):
        found |= zip(ABILITIES, map(integer, re.findall(SIGNED, row[1])), strict=True)
    return found | (listed(stated[1]) if (stated := _LISTED.search(head)) else {})


def listed(text: str) -> dict[str, int]:
    """`Dex +5, Wis +2`."""
    return {key(a["ability"]): integer(a["alone"]) for a in _LABELLED.finditer(text) if a["alone"]}


def key(word: str, letters: int = 3) -> str:
    """A pattern that ignores case takes the Turkish dotted and dotless i for an i."""
    return word.replace("İ", "i").replace("ı", "i").casefold()[:letters]


def of_a_score(score: int) -> int:
    return (score - 10) // 2


def _modifier(found: re.Match[str]) -> int:
    given = found["mod"] or found["alone"]
    return integer(given) if given else of_a_score(int(found["score"]))
