"""A whole book of monsters, read one at a time."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise

from msgspec import Struct
from msgspec.structs import replace

from bot.text import tokens
from bot.text.blocks import documents, markup, printed, records, splitting
from bot.text.blocks.model import Block
from bot.text.dice import single
from bot.text.spans import Refusal, Text, clip, plain
from rules import limits

# No block is longer. What follows it up to the next is the book's other matter.
_LONGEST = 20_000


@dataclass(frozen=True, slots=True)
class Unread:
    # Its name, or its opening words.
    name: str
    why: Text


class Book(Struct):
    blocks: list[Block] = []
    # Each one's name, and why.
    unread: list[tuple[str, str]] = []
    # Why none of it was read.
    refusal: str = ""


def decoded(file: bytes) -> str:
    if len(file) > limits.BOOK:
        raise too_big()
    try:
        return file.decode(json.detect_encoding(file))
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. A book is plain text, Markdown, JSON or YAML."
        ) from None


def too_big() -> Refusal:
    return Refusal("A book has at most {most} MB.", most=limits.BOOK >> 20)


def whole(text: str) -> Book:
    book = Book()
    try:
        for found in read(text):
            if isinstance(found, Unread):
                book.unread.append((found.name, plain(found.why)))
            else:
                book.blocks.append(found)
            if max(len(book.blocks), len(book.unread)) > limits.MONSTERS:
                raise Refusal("A book has at most {most} monsters.", most=limits.MONSTERS)
    except Refusal as refusal:
        return Book(refusal=plain(refusal.text))
    return book


def read(text: str) -> Iterator[Block | Unread]:
    """Refuses a book that is too big, broken as a whole, or without a single monster."""
    if len(text) > limits.BOOK:
        raise too_big()
    is_empty = True
    for found in _all(text):
        is_empty = False
        yield found
    if is_empty:
        raise Refusal("I found no creature there with a name and hit points or armour class.")


def _all(text: str) -> Iterator[Block | Unread]:
    sources = documents.sources(text)
    for source in sources:
        try:
            parsed = documents.parsed(source)
        except Refusal as refusal:
            if len(sources) == 1:
                raise
            yield Unread(clip(markup.flat(source[:100]), 50), refusal.text)
            continue
        if parsed is None:
            yield from _printed(source)
        for place, record in enumerate(records.creatures(parsed), 1):
            yield _tried(records.name(record) or f"#{place}", partial(records.read, record))
    yield from _printed(documents.beside(text) if sources else text)


def _printed(text: str) -> Iterator[Block | Unread]:
    page = markup.plain(text)
    for (start, is_named), (end, _) in pairwise(chain(_starts(page), [(len(page), True)])):
        one = page[start : min(end, start + _LONGEST)].strip()
        yield _tried(one.partition("\n")[0], partial(printed.read if is_named else _nameless, one))


def _starts(page: str) -> Iterator[tuple[int, bool]]:
    for last, anchor in pairwise(chain([0], splitting.anchors(page))):
        start = splitting.start(page, last, anchor)
        yield (anchor, False) if start is None else (start, True)


def _nameless(_: str) -> Block:
    raise Refusal("That stat block has no name. Put one on its first line.")


def _tried(title: str, read: Callable[[], Block]) -> Block | Unread:
    try:
        block = read()
        if block.hp:
            single.formula(block.hp)
        elif block.stats.ac is None:
            raise Refusal("{name} has no numbers of its own there.", name=block.name[:50])
        return replace(block, name=tokens.name(block.name))
    except Refusal as refusal:
        return Unread(clip(title, 50), refusal.text)
