"""Where each printed block begins. Its armour class is found first, and then its name."""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import pairwise

from bot.text.blocks import entries, labels, translations

# How far above its armour class a name may be.
_REACH = 2500
_SIZE_LINE = re.compile(f"^{labels.SIZE_LINE}", re.I | re.M)
_VERB = re.compile(r"\b(?:is|are|has|have|had|with|each|gains?|becomes?|its|their|an?)\b")
_HEADING = re.compile(r"str\b.*|mod save.*|offense|defense|statistics", re.I)
_RANKED = re.compile(r"[^\d.:,]{2,40} (?:creature|cr) [-–]?[\d/]+", re.I)
_TITLE = re.compile(r"[A-ZÀ-Þ][^\s\d.:]*(?: [^\s\d.:]+){0,4}")


def anchors(page: str) -> Iterator[int]:
    """A place in the head of each block."""
    armour = (ac.start() for ac in labels.AC.finditer(page) if _is_a_creatures(page, ac))
    # Or else a block that has lost its armour class would pass for more of the one before it.
    unarmoured = (
        size.end()
        for size in _SIZE_LINE.finditer(page)
        if not labels.AC.search(page, size.end(), size.end() + 400)
    )
    in_words = (
        rows.start()
        for rows in labels.ROWS.finditer(page)
        if not labels.AC.match(page, rows.start())
        and not _SIZE_LINE.search(page, max(0, rows.start() - 120), rows.start())
    )
    return merge(armour, unarmoured, in_words)


def start(page: str, last: int, anchor: int) -> int | None:
    """Where the name is of the block at `anchor`, if that can be told."""
    offset = max(last, anchor - _REACH)
    between = page[offset:anchor]
    lines = list(re.finditer(r"(?<=\n).+" if offset else r"(?m)^.+", between))
    sized = [a for a, b in pairwise(lines) if _is_under_a_name(b[0])]
    keyed = [line for line in lines if labels.NAME_KEY.match(line[0])]
    ranked = [line for line in lines if _RANKED.fullmatch(line[0])]
    inline = [line for line in lines[-1:] if line.end() == len(between) and "." not in line[0]]
    one_line = [line for line in inline if re.match(r"[^\d:]{2,40}(?:\(\d+\))?: ", line[0])]
    titles = [
        line
        for line in lines
        if not re.search(r"\d", line[0])
        and not (_HEADING.fullmatch(line[0]) or entries.SECTION.fullmatch(line[0]))
    ]
    loud = [line for line in titles if line[0].isupper() and len(line[0]) > 1]
    titled = [
        line
        for line in titles
        if _TITLE.fullmatch(line[0]) and not re.match(r"\n[a-z]", between[line.end() :][:2])
    ]
    spaced = [line for line in lines if between[line.start() - 2 : line.start()] == "\n\n"]
    for candidates in (sized, keyed, ranked, one_line, loud, titled, spaced, inline):
        if candidates:
            return offset + candidates[-1].start()
    return None


def _is_a_creatures(page: str, ac: re.Match[str]) -> bool:
    """And not the armour of a web, a tentacle or a head, which is told in the midst of prose."""
    before = page[max(0, ac.start() - 120) : ac.start()]
    if before.endswith("(") or (_is_prose(before) and not labels.SIZE.search(before[-80:])):
        return False
    around = max(0, ac.start() - (120 if before.endswith("\n") else 60)), ac.end() + 160
    signs = (labels.HP, labels.HIT_DICE, labels.VARYING, labels.ROWS)
    return any(sign.search(page, *around) for sign in signs)


def _is_under_a_name(line: str) -> bool:
    return bool(labels.SIZE.match(line) or translations.ALIGNMENT.fullmatch(line))


def _is_prose(before: str) -> bool:
    line = before.removesuffix("\n").rpartition("\n")[2]
    if re.search(r"\b[a-z]+,?\s\Z", before):
        is_a_name = before.endswith("\n") and _TITLE.fullmatch(line) and not _VERB.search(line)
        return not is_a_name
    return before[-2:-1] == "," and bool(_VERB.search(re.split(r"\.\s|\n\n", before)[-1]))
