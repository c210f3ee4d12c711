"""All that a picture is drawn from: already worded, and only what its readers may see."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import product
from string import ascii_lowercase, ascii_uppercase

from msgspec import Struct

from bot.text.confusables import outline
from rules.creatures import Side, Wound
from rules.places.grid import Box, Cell

_SCRIPTS = ("LATIN", "CYRILLIC", "GREEK")
# El would be taken for E1, and Аз for A3.
_LIKE_DIGITS = "lIІOОзЗб"


class Token(Struct, frozen=True, omit_defaults=True):
    kind: str
    side: Side
    box: Box
    number: int = 0
    wound: Wound = Wound.NONE
    up: bool = False
    down: bool = False
    # Only in the GM's own picture.
    hidden: bool = False
    came_from: Cell | None = None


class Patch(Struct, frozen=True):
    """A named area."""

    name: str
    boxes: tuple[Box, ...]


class Legend(Struct, frozen=True):
    up: str
    hurt: str
    down: str
    hidden: str
    # Stands for the kinds that the key has no room for.
    others: str


class Sketch(Struct, frozen=True, omit_defaults=True):
    grid: Box
    legend: Legend
    tokens: tuple[Token, ...] = ()
    areas: tuple[Patch, ...] = ()
    walls: tuple[Box, ...] = ()
    # Who is not yet placed. It is in the picture, since some clients show no caption.
    footnote: str = ""
    # Whose turn it shows. It stays in the chat as later turns go by.
    moment: str = ""


def initials(kinds: Iterable[str]) -> dict[str, str]:
    """Two letters for each kind, no two alike. With no digit, they cannot be taken for a cell."""
    found: dict[str, str] = {}
    used: set[str] = set()
    spare = map("".join, product(ascii_uppercase, ascii_lowercase.replace("l", "")))
    for kind in dict.fromkeys(kinds):
        fresh = (pair for source in (_pairs(kind), spare) for pair in source)
        found[kind] = next((pair for pair in fresh if outline(pair).lower() not in used), "?")
        used.add(outline(found[kind]).lower())
    return found


def letters(name: str) -> str:
    """Those that the font has."""
    composed = unicodedata.normalize("NFKC", name)
    return "".join(
        c for c in composed if c.isalpha() and unicodedata.name(c, "").startswith(_SCRIPTS)
    )


def _pairs(kind: str) -> Iterator[str]:
    words = [word for word in map(letters, kind.split()) if word]
    if not words:
        return
    first = words[0][0].upper()[0]
    seconds = [word[0].upper()[0] for word in reversed(words[1:])]
    seconds += [letter.lower()[0] for letter in "".join(words)[1:]]
    yield from (first + second for second in seconds if second not in _LIKE_DIGITS)
    yield first
