"""Blocks pasted into a command: telling them from a typed list, and the GM's words around them."""

import re
from itertools import islice, pairwise

from bot.text.blocks import abilities, documents, labels, markup, printed, records, splitting
from bot.text.blocks.model import Block
from bot.text.keywords import Word
from bot.text.names import TIMES
from bot.text.spans import Refusal, clip
from bot.text.tokens import SIGN
from bot.text.vocabulary import pattern

BLOCKS = 30

# What no one types into a list of foes: other statistics, or a sentence.
_OTHERS = re.compile(
    r"(?<![=/])\b(?:atk|att|mv|hd|thac0|speed|str|con|wis|cha|fort|morale|ml|perception"
    r"|challenge)\b"
    rf"[\s:.]*(?:{SIGN}?\d|dex\b|near\b)|\d\s(?:str|armor)\b|\bhd\s?½|\bhit dice\b|\d to hit\b",
    re.I,
)
_SENTENCE = re.compile(r"\b(?:[^\W\d]++,?\s){3}[^\W\d]++\.$", re.M)
# The head of a block, copied without its numbers.
_HEAD_ALONE = re.compile(rf".+\n{labels.SIZE_LINE}", re.I | re.M)


def is_surely_one(text: str) -> bool:
    if ("{" in text or "\n" in text) and documents.sources(_peel(text.strip())[1]):
        return True
    page = markup.plain(text)
    signs = (labels.SIZE, _OTHERS, _SENTENCE, labels.NAME_KEY, abilities.ROW)
    is_foreign = _has_labels(page) and any(sign.search(page) for sign in signs)
    return is_foreign or bool(_HEAD_ALONE.match(page))


def may_be_one(text: str) -> bool:
    """For text that makes no sense as a list: a later line opens with a statistic."""
    page = markup.plain(text)
    lines = page.splitlines()[1:]
    return _has_labels(page) and any(opens_with_armour(s) or labels.HP.match(s) for s in lines)


def opens_with_armour(line: str) -> bool:
    return bool(labels.AC.match(line))


def read(text: str) -> tuple[list[Block], str]:
    """The blocks, and what the GM typed around them in our own spelling: `x3 hidden`."""
    typed, rest = _peel(text.strip())
    parsed = [documents.parsed(source) for source in documents.sources(rest)]
    if parsed and None not in parsed:
        if not (found := list(islice(records.creatures(parsed), BLOCKS + 1))):
            raise Refusal("I found no creature there with a name and hit points or armour class.")
        _check_count(len(found))
        return [records.read(record) for record in found], typed
    # Markup can hide our words, and they can hide a mark that only counts at a line's start.
    unmarked, page = _peel(markup.plain(rest))
    typed = f"{typed} {unmarked}".strip()
    if more := re.search(rf"\n([^\W\d]+(?: [^\W\d]+){{0,3}} {TIMES}\d+)$", page):
        raise Refusal(
            "Is “{line}” another foe? After a stat block, give it a /foe of its own.",
            line=clip(more[1], 50),
        )
    ends = [*_starts(page), len(page)]
    return [printed.read(page[start:end].strip()) for start, end in pairwise(ends)], typed


def _has_labels(page: str) -> bool:
    """Hit points or armour, and one statistic more. With `=`, they are in our own spelling."""
    flat = markup.flat(page)
    ac, hp = labels.AC.search(flat), labels.HP.search(flat) or labels.HIT_DICE.search(flat)
    if all("=" in label[0] for label in (ac, hp) if label):
        return False
    return bool(
        (ac and hp)
        or printed.initiative(page) is not None
        or ("\n" in page and _OTHERS.search(page))
    )


def _peel(text: str) -> tuple[str, str]:
    """Our own words, on a line before the block or at its very end; and the rest."""
    ours = rf"(?:{pattern(Word.HIDDEN)}|{TIMES} ?(?:{labels.DICE}|\d+)|[a-z]{{2,10}}=[^\s\"]+)"
    counted = rf"(?:{ours}|{SIGN}?(?:{labels.DICE}|\d+){TIMES}?)"
    before = re.match(rf"{counted}(?: +{counted}){{0,8}}(?: *[\r\n]+| (?=[{{`#>•]))", text, re.I)
    text = text[before.end() :] if before else text
    after = re.search(rf"(?:(?<=[\d.)\]}}`]) |\n){ours}(?:\s+{ours}){{0,8}}$", text, re.I)
    typed = " ".join(found[0] for found in (before, after) if found)
    return markup.flat(typed), text[: after.start()] if after else text


def _starts(page: str) -> list[int]:
    anchors = list(islice(splitting.anchors(page), BLOCKS + 1))
    _check_count(len(anchors))
    starts = [0]
    for last, anchor in pairwise(anchors):
        if (start := splitting.start(page, last, anchor)) is None:
            raise Refusal(
                "That looks like several stat blocks, and I cannot tell where the second begins. "
                "Put an empty line before its name."
            )
        starts.append(start)
    return starts


def _check_count(blocks: int) -> None:
    if blocks > BLOCKS:
        raise Refusal("One message holds at most {most} stat blocks.", most=BLOCKS)
