"""One block as a book prints it."""

import re

from msgspec.structs import replace

from bot.text import spellings
from bot.text.blocks import (
    abilities,
    actions,
    armour,
    attack_lines,
    defences,
    entries,
    labels,
    markup,
    translations,
)
from bot.text.blocks.model import Block, headed
from bot.text.spans import Refusal
from bot.text.tokens import MINUS

_RANK = re.compile(r"\(?\b(?:creature|cr|level|lv)\s?[-–]?\d|\(\d+\):", re.I)
_WRAPPED_NAME = re.compile(r"[^\d.]{1,42}")
_BEFORE_PROSE = re.compile(
    r"(?:[A-Z][A-Z'’,-]+\s){1,6}(?=[A-Z][a-z'’,-]*\s[a-z])|.{1,40}? (?=An?\s[a-z])"
)
_NUMBERS = (
    *(labels.AC, labels.HP, labels.HIT_DICE, labels.INITIATIVE, labels.ROWS),
    *(abilities.DEXTERITY, abilities.ROW),
)
# A name and its numbers are within so many characters of a block's start.
_TOP = 4000


def read(page: str) -> Block:
    page = translations.in_english(page)
    head, body = entries.head_and_body(page)
    found = entries.read(body)
    top = markup.flat(page[:_TOP])
    # Where there are no sections, the statistics may run on below what was taken for the head.
    is_modern = any(entry.name for entry in found) and entries.has_rolls(page)
    numbers = markup.prose(head if is_modern else top)
    hp = labels.hit_points(markup.flat(head)) or labels.hit_points(top)
    block = headed(
        name(page),
        hp,
        initiative(page[:_TOP]),
        labels.size(head or page[:200]),
        abilities.saves(numbers),
    )
    block = defences.added(block, defences.printed(markup.prose(head)) + defences.in_traits(found))
    found = [entry for entry in found if not defences.in_traits([entry])]
    if not is_modern:
        block = attack_lines.added(block, numbers)
    block = armour.added(actions.added(block, found), top)
    # Only the first of its sizes is taken.
    if varying := labels.VARYING.search(top):
        block = replace(block, unread_traits=(varying[0].strip(), *block.unread_traits))
    return block


def initiative(page: str) -> int | None:
    stated = labels.stated_initiative(page)
    return abilities.modifiers(markup.flat(page)).get("dex") if stated is None else stated


def name(page: str) -> str:
    page = page[:_TOP]
    starts = [at.start() for label in _NUMBERS for at in label.finditer(page) if "=" not in at[0]]
    if keyed := labels.NAME_KEY.search(page):
        return keyed[1].strip("'[] ")
    head = page[: min(starts, default=len(page))]
    line = head.partition("\n")[0]
    size = labels.SIZE.search(head.replace("\n", " ").rstrip(), 1) or labels.SIZE.search(head, 1)
    # Where the lines have been broken anew, a name ends at the size, or as its capitals do.
    if rank := _RANK.search(line, 1):
        found = line[: rank.start()]
    elif size and (size.start() <= len(line) or _WRAPPED_NAME.fullmatch(head, 0, size.start())):
        found = head[: size.start()]
    elif before_prose := _BEFORE_PROSE.match(head):
        found = before_prose[0]
    else:
        found = line
    if found := spellings.less_ratings(markup.flat(found)).rstrip(f" ,;:.([{MINUS}"):
        return found
    raise Refusal("That stat block has no name. Put one on its first line.")
