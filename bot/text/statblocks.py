"""Pasted stat blocks. No publisher has a parser: the few labels that matter are found wherever
they stand, in text from which markup and line breaks have been taken.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise

from bot.text.names import DIE, TIMES
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, SIGN, integer, tidy
from bot.text.vocabulary import Word, pattern, pattern_anywhere

BLOCKS = 30


def _label(word: Word, more: str = "") -> str:
    return rf"(?<![\w-])(?:{pattern_anywhere(word)}{more})[\s:.=]*"


_SIGNED = rf"{SIGN}\s?\d{{1,3}}(?![\w/])"
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d{1,9}(?!\w)"
_DICE = rf"(?:{DIE})(?:\s?{SIGN}\s?\d+)?"

_AC = re.compile(
    rf"{_label(Word.AC)}(?:\[\s?)?(?:value[\s:]*)?({SIGN}?\d{{1,3}})(?!\w)(?:\s?\[(\d\d?)\])?", re.I
)
_HP = re.compile(
    rf"{_label(Word.HP, '|health|stamina')}(?:(?:average|max|value)[\s:]*)?({_DICE}|{_NUMBER})"
    rf"|(?<![\w+-])({_NUMBER}|\d+(?=hp))\s?hp(?!\w|[\s:.=]*\d)",
    re.I,
)
_HIT_DICE = re.compile(rf"\b(?:hd|hit\sdice)[\s:.=]*({_DICE})", re.I)
_INITIATIVE = re.compile(
    rf"{_label(Word.INITIATIVE)}(?:(?:bonus|modifier|mod)[\s:=]*)?({_SIGNED})"
    rf"|^(?:init|initiative|modifier)(?:\s(?:bonus|modifier))?\s?[:=]\s?(\d\d?),?$",
    re.I | re.M,
)
# A score with its modifier, a modifier, or a score.
_ABILITY = rf"(?:(\d\d?)(?![\w/])(?:\s?\(?\s?({_SIGNED})\s?\)?)?|({_SIGNED}))"
_DEXTERITY = re.compile(_label(Word.DEXTERITY) + _ABILITY, re.I)
# Six headings or a key, and then six values, of which Dexterity's is the second.
_ROW = re.compile(
    rf"(?:{_label(Word.STRENGTH)}{_label(Word.DEXTERITY)}(?:[^\W\d]{{2,16}}\.?\s){{4}}"
    rf"|\b(?:stats|abilities|scores)\s?:[\s\[]*)((?:[{MINUS}\d\s,()+＋]){{11,160}})",
    re.I,
)
# The same under headings in a language that we do not know.
_BARE_ROW = re.compile(
    rf"(?<!\S)\d\d? ?\({SIGN}?\d\d?\) \d\d? ?\(({SIGN}?\d\d?)\)(?: \d\d? ?\(\S+\)){{4}}"
)
_INITIALS = re.compile(rf"\bS\s?{_SIGNED},?\sD\s?({_SIGNED})")

_SIZE = re.compile(
    r"\b(?:tiny|small|medium|large|huge|gargantuan)(?:\sor\s\w+)?,?\s(?:swarm|aberration|animal"
    r"|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant"
    r"|undead)\b(?=\s?[,(]|\sof\s|\s(?:armou?r|ac)\b|$)",
    re.I | re.M,
)
_RANK = re.compile(r"\(?\b(?:creature|cr|level|lv)\s?[-–]?\d|\(\d+\):", re.I)
_NAME_KEY = re.compile(
    r"(?:^|,\s)(?:name|monster|creature)\s?:\s?(.+?)(?:,\s[a-z ]+:.*|,)?$", re.I | re.M
)
# What no one types into a list of foes: other statistics, or a sentence.
_OTHERS = re.compile(
    rf"\b(?:atk|att|mv|hd|thac0|speed|str|con|wis|cha|fort|morale|ml|perception|challenge)\b"
    rf"[\s:.]*(?:{SIGN}?\d|dex\b|near\b)|\d\s(?:str|armor)\b",
    re.I,
)
_SENTENCE = re.compile(r"\b(?:[^\W\d]++,?\s){3}[^\W\d]++\.$", re.M)
# The head of a block, copied without its numbers.
_HEAD_ALONE = re.compile(
    rf".+\n(?:{_SIZE.pattern})(?: \(.+\))?, [a-z ]*(?:good|evil|neutral|align\w+)", re.I | re.M
)
_WRAPPED_NAME = re.compile(r"[^\d.]{1,42}")
_BEFORE_PROSE = re.compile(
    r"(?:[A-Z][A-Z'’,-]+\s){1,6}(?=[A-Z][a-z'’,-]*\s[a-z])|.{1,40}? (?=An?\s[a-z])"
)
_HEADING = re.compile(r"(?:\w+ )?(?:actions|reactions|traits)|str\b.*|mod save.*", re.I)


@dataclass
class Block:
    name: str
    # What the GM typed around it, in our own spelling: `x3 hidden`.
    typed: str
    hp: str = ""
    ac: int | None = None
    modifier: int | None = None


def is_surely_one(text: str) -> bool:
    page = _page(text)
    signs = (_SIZE, _OTHERS, _SENTENCE, _NAME_KEY, _ROW)
    is_foreign = _has_labels(page) and any(sign.search(page) for sign in signs)
    return is_foreign or bool(_HEAD_ALONE.match(page))


def may_be_one(text: str) -> bool:
    """For text that makes no sense as a list: a later line opens with a statistic."""
    page = _page(text)
    lines = page.splitlines()[1:]
    return _has_labels(page) and any(_AC.match(line) or _HP.match(line) for line in lines)


def opens_with_armour(line: str) -> bool:
    return bool(_AC.match(line))


def read(text: str) -> list[Block]:
    before, page, after = _peel(_page(text))
    starts = _starts(page)
    return [
        _block(page[start:end].strip(), f"{before} {after}")
        for start, end in zip(starts, [*starts[1:], len(page)], strict=True)
    ]


@lru_cache(2)
def _page(text: str) -> str:
    """Less the marks of Markdown, HTML, YAML and JSON, and the hyphens of a narrow column."""
    text = "\n".join(map(tidy, text.splitlines()))
    text = re.sub(r"```\w*|</?[a-z]{1,6}>|\{\{[\w,]*|:?-{3,}:?|:-+:?|(?<!\w)_|_(?!\w)", " ", text)
    text = re.sub(r'[*`"{}]', "", text).replace("_", " ").replace("|", " ")
    text = re.sub(r"^(?:[>#• ]|- (?!\d))+", "", text, flags=re.M)
    text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    return re.sub(r"(?<=[a-z])[-‐]\n(?=[a-z])", "", text).strip()


def _flat(page: str) -> str:
    return " ".join(page.split())


def _has_labels(page: str) -> bool:
    """Hit points or armour, and one statistic more. With `=`, they are in our own spelling."""
    flat = _flat(page)
    ac, hp = _AC.search(flat), _HP.search(flat) or _HIT_DICE.search(flat)
    if all("=" in label[0] for label in (ac, hp) if label):
        return False
    return bool(
        (ac and hp) or _modifier(page) is not None or ("\n" in page and _OTHERS.search(page))
    )


def _peel(page: str) -> tuple[str, str, str]:
    """Our own words, on a line before the block or at its very end."""
    ours = rf"(?:{pattern(Word.HIDDEN)}|{TIMES} ?(?:{_DICE}|\d+)|[a-z]{{2,5}}=\S+)"
    counted = rf"(?:{ours}|{SIGN}?(?:{_DICE}|\d+){TIMES}?)"
    before = re.match(rf"{counted}(?: {counted}){{0,8}}\n+", page, re.I)
    page = page[before.end() :] if before else page
    after = re.search(rf"(?:(?<=[\d.)\]]) |\n){ours}(?:\s+{ours}){{0,8}}$", page, re.I)
    page = page[: after.start()] if after else page
    if more := re.search(rf"\n([^\W\d]+(?: [^\W\d]+){{0,3}} {TIMES}\d+)$", page):
        raise Refusal(
            "Is “{line}” another foe? After a stat block, give it a /foe of its own.",
            line=clip(more[1], 50),
        )
    return _flat(before[0]) if before else "", page, _flat(after[0]) if after else ""


def _starts(page: str) -> list[int]:
    found = (ac.start() for ac in _AC.finditer(page) if _is_a_creatures(page, ac))
    anchors = list(islice(found, BLOCKS + 1))
    if len(anchors) > BLOCKS:
        raise Refusal("One message holds at most {most} stat blocks.", most=BLOCKS)
    return [0, *(last + _next_name(page[last:anchor]) for last, anchor in pairwise(anchors))]


def _is_a_creatures(page: str, ac: re.Match[str]) -> bool:
    """And not the armour of a web or a tentacle, which is told in the midst of prose."""
    before = page[max(0, ac.start() - 80) : ac.start()]
    in_prose = re.search(r"(?:\(|\b[a-z]+,?\s)\Z", before) and not _SIZE.search(before)
    hp = _HP.search(page, max(0, ac.start() - 60), ac.end() + 160)
    return bool(hp) and not in_prose


def _next_name(between: str) -> int:
    lines = list(re.finditer(r"(?<=\n).+", between))
    sized = [a for a, b in pairwise(lines) if _SIZE.match(b[0])]
    keyed = [line for line in lines if _NAME_KEY.match(line[0])]
    inline = [line for line in lines[-1:] if line.end() == len(between) and "." not in line[0]]
    loud = [
        line
        for line in lines
        if line[0].isupper() and not re.search(r"\d", line[0]) and not _HEADING.fullmatch(line[0])
    ]
    spaced = [line for line in lines if between[line.start() - 2] == "\n"]
    for candidates in (sized, keyed, loud, spaced, inline):
        if candidates:
            return candidates[-1].start()
    raise Refusal(
        "That looks like several stat blocks, and I cannot tell where the second begins. "
        "Put an empty line before its name."
    )


def _block(page: str, typed: str) -> Block:
    flat = _flat(page)
    block = Block(_name(page), typed, modifier=_modifier(page))
    if hp := _HP.search(flat) or _HIT_DICE.search(flat):
        block.hp = hp[hp.lastindex or 0].replace(",", "").replace(" ", "")
    if ac := _AC.search(flat):
        # Old-school games give armour both ways, as 7 [12]. Ours goes up.
        block.ac = max(integer(ac[1]), int(ac[2] or 0))
    return block


def _name(page: str) -> str:
    if keyed := _NAME_KEY.search(page):
        return keyed[1].strip("'[] ")
    labels = (_AC, _HP, _HIT_DICE, _INITIATIVE, _DEXTERITY, _ROW)
    starts = [at.start() for label in labels for at in label.finditer(page) if "=" not in at[0]]
    head = page[: min(starts, default=len(page))]
    line = head.partition("\n")[0]
    size = _SIZE.search(head.replace("\n", " ").rstrip(), 1) or _SIZE.search(head, 1)
    # Where the lines have been broken anew, a name ends at the size, or as its capitals do.
    if rank := _RANK.search(line, 1):
        name = line[: rank.start()]
    elif size and (size.start() <= len(line) or _WRAPPED_NAME.fullmatch(head, 0, size.start())):
        name = head[: size.start()]
    elif before_prose := _BEFORE_PROSE.match(head):
        name = before_prose[0]
    else:
        name = line
    if name := _flat(name).rstrip(f" ,;:.([{MINUS}"):
        return name
    raise Refusal("That stat block has no name. Put one on its first line.")


def _modifier(page: str) -> int | None:
    flat = _flat(page)
    if stated := _INITIATIVE.search(flat) or _INITIATIVE.search(page):
        return integer(stated[1] or stated[2])
    if second := _INITIALS.search(flat) or _BARE_ROW.search(flat):
        return integer(second[1])
    if row := _ROW.search(flat):
        scores = re.findall(rf"(?<![{MINUS}+＋\d])(?<!{SIGN}\s)\d+", row[1])
        signed = re.findall(_SIGNED, row[1])
        if len(scores) > 5:
            return _of_a_score(scores[1])
        if len(signed) > 5:
            return integer(signed[1])
    if dexterity := _DEXTERITY.search(flat):
        score, *modifiers = dexterity.groups()
        return integer(given) if (given := modifiers[0] or modifiers[1]) else _of_a_score(score)
    return None


def _of_a_score(score: str) -> int:
    return (integer(score) - 10) // 2
