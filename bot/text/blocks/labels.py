"""The labelled numbers of a printed block. No publisher has a parser: each label is found
wherever it stands.
"""

import re

from bot.text.blocks.model import SIZES
from bot.text.keywords import Word
from bot.text.names import DIE
from bot.text.tokens import MINUS, SIGN, integer
from bot.text.vocabulary import pattern_anywhere


def label(word: Word, more: str = "") -> str:
    return rf"(?<![\w-])(?:{pattern_anywhere(word)}{more})[\s:.=]{{0,9}}"


SIGNED = rf"{SIGN}\s?\d{{1,3}}(?![\w/])"
DICE = rf"(?:{DIE})(?:\s?{SIGN}\s?\d+)?"
_NUMBER = r"\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,9}(?!\w)"

AC = re.compile(
    rf"{label(Word.AC)}(?:\[\s?)?(?:value[\s:]*)?({SIGN}?\d{{1,3}})(?!\w)(?:\s?\[(\d\d?)\])?", re.I
)
HP = re.compile(
    rf"{label(Word.HP, '|health|stamina')}(?:(?:average|max|value)[\s:]*)?({DICE}|{_NUMBER})"
    rf"|(?<![\w+{MINUS[1:]}-])({_NUMBER}|\d+(?=hp))(?:/\d+){{0,5}}\s?hp"
    r"(?!\w|[\s:.=]*\d|\sper\b)",
    re.I,
)
HIT_DICE = re.compile(
    rf"\b(?:hd|hit\sdi[c]?e)[\s:.=]{{0,9}}(?:(?P<dice>{DICE})|(?P<half>½|1/2)"
    rf"|(?P<count>\d\d?)(?P<plus>\s?{SIGN}\s?\d\d?)?+(?![\w/]|\s(?:to|or|hp)\b))",
    re.I,
)
# Several sizes of one monster, as in `HP 29/42` or `HD 3 to 7`; or a star in place of a number.
VARYING = re.compile(
    r"\b(?:hp|hd|hit\sdice)[\s:]{1,3}(?:(?!1/2\b)\d+(?:(?:/|\sto\s)\d+)+|(?=,\sATK\b))", re.I
)
# The two rows that open an old-school table. Either may hold words: `Hit Dice: Special`.
ROWS = re.compile(r"^armou?r class:.{0,120}\n{1,2}hit dice:", re.I | re.M)
INITIATIVE = re.compile(
    rf"{label(Word.INITIATIVE)}(?:(?:bonus|modifier|mod)[\s:=]*)?({SIGNED})"
    rf"|^(?:init|initiative|modifier)(?:\s(?:bonus|modifier))?\s?[:=]\s?(\d\d?),?$",
    re.I | re.M,
)
SIZE = re.compile(
    rf"\b({'|'.join(SIZES)})(?:\sor\s\w+)?,?\s(?:swarm|aberration|animal"
    r"|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant"
    r"|undead)\b(?=\s?[,(]|\sof\s|\s(?:armou?r|ac)\b|$)",
    re.I | re.M,
)
SIZE_LINE = rf"(?:{SIZE.pattern})(?: \(.{{1,40}}\))?, [a-z ]{{0,30}}(?:good|evil|neutral|align\w+)"
NAME_KEY = re.compile(
    r"(?:^|,\s)(?:name|monster|creature)\s?:\s?(.{1,100}?)(?:,\s[a-z ]{1,30}:.*|,)?$", re.I | re.M
)
_DICE_ROW = re.compile(r"\bhit\sdice:", re.I)
_AC_ROW = re.compile(r"\barmou?r\sclass:", re.I)
_SENTENCE = re.compile(r"(?:\b[a-z]+,?\s){4}")
_PERCEPTION = re.compile(rf"\bperception[\s:]{{0,3}}({SIGNED})", re.I)
_SECOND_PATHFINDER = re.compile(rf"\bcreature\s{SIGN}?\d|^perception\b(?s:.*)\bfort\b", re.I | re.M)


def hit_points(text: str) -> str:
    hp, dice = HP.search(text), HIT_DICE.search(text)
    row = _DICE_ROW.search(text)
    if row and dice and dice.start() > row.start():
        dice = None
    first = dice or VARYING.search(text) or row
    # Long after the hit dice, they are in a description: `it regains 1 hp each round`.
    if hp and not (first and _is_past_the_numbers(text[first.end() : hp.start()], hp)):
        return _closed_up(hp[1] or hp[2])
    if not dice:
        return ""
    if dice["dice"] or dice["half"]:
        return _closed_up(dice["dice"] or "1d4")
    # An old-school hit die is a d8. `1-1` takes one off, but `3-7` is a range of monsters.
    count, plus = int(dice["count"]), integer(dice["plus"] or "0")
    return f"{count}d8{plus:+}".removesuffix("+0") if count and count + plus >= 0 else ""


def armour_class(text: str) -> int | None:
    """Old-school games give it both ways, as 7 [12]. Ours goes up."""
    ac, row = AC.search(text), _AC_ROW.search(text)
    # Where its own row has words, a later number is another creature's.
    if ac and row and ac.start() > row.start():
        return None
    return max(integer(ac[1]), int(ac[2] or 0)) if ac else None


def stated_initiative(page: str) -> int | None:
    if stated := INITIATIVE.search(page):
        return integer(stated[1] or stated[2])
    # Pathfinder's second edition rolls Perception.
    perception = _PERCEPTION.search(page)
    return integer(perception[1]) if perception and _SECOND_PATHFINDER.search(page[:1500]) else None


def size(head: str) -> str:
    sizes = "|".join(SIZES)
    found = SIZE.search(head) or re.search(
        rf"(?:\bsize:?\s|\n(?:[LNC][GNE]?\s)?)({sizes})\b(?!\s\(\d)", head, re.I
    )
    return found[1].casefold() if found else ""


def _is_past_the_numbers(between: str, hp: re.Match[str]) -> bool:
    follows_its_number = bool(hp[2])
    return len(between) > 20 if follows_its_number else bool(_SENTENCE.search(between))


def _closed_up(amount: str) -> str:
    return re.sub(f"[{MINUS}]", "-", re.sub(r"[,\s]", "", amount))
