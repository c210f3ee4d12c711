"""Cells, stretches of them, and the names of places."""

import re
import unicodedata

from bot.text import confusables, phrases, vocabulary
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, tidy, unquote
from bot.text.vocabulary import pattern, pattern_anywhere
from rules.places.grid import COLUMNS, FEET_A_CELL, Box, Cell
from rules.places.map import Map, Place

# A Cyrillic letter that looks like a column is that column.
_TWINS = dict(zip("АВСЕЁНІЈКМОРЅТХУ", "ABCEEHIJKMOPSTXY", strict=True))
CELL = rf"(?-i:[A-Za-z{''.join(_TWINS)}{''.join(_TWINS).lower()}]) ?\d{{1,3}}"
_METRES_A_CELL = 1.5


def stretch() -> str:
    """A pattern for a cell, or for two corners."""
    return rf"{CELL}(?: ?(?:[{MINUS}:…]|\.\.+|{pattern(Word.TO)} ) ?{CELL})?"


def plainly(text: str) -> str:
    """With wide letters and digits made ordinary."""
    return tidy(unicodedata.normalize("NFKC", text))


def are_cells(text: str) -> bool:
    return re.fullmatch(stretch(), plainly(text), re.I) is not None


def box(text: str, grid: Box) -> Box:
    """Of text that `are_cells`."""
    corners = [_cell(typed, grid) for typed in re.findall(rf"(?<![^\W\d]){CELL}", plainly(text))]
    return Box.between(corners[0], corners[-1])


def _cell(typed: str, grid: Box) -> Cell:
    letter = _TWINS.get(typed[0].upper(), typed[0].upper())
    cell = Cell(COLUMNS.index(letter), int(typed[1:]) - 1)
    if not grid.holds(Box.at(cell)):
        last = Cell(grid.right, grid.bottom).name
        raise Refusal(
            "{cell} is off the map, which runs from A1 to {last}.", cell=cell.name, last=last
        )
    return cell


def with_reach(text: str) -> tuple[str, int | None]:
    """`K2 10ft`, or `10ft K2`: the rest, and the reach in feet."""
    feet, metres = pattern_anywhere(Word.FEET), pattern_anywhere(Word.METRES)
    reach = rf"\(?(\d{{1,4}}(?:[.,]\d)?)[ {MINUS}]?(?:(?:{feet}\.?|['’′])|({metres}\.?))\)?"
    reach += r"(?: (?:radius|sphere|радиус|de radio))?"
    text = plainly(text)
    found = re.search(rf"[ ,]+{reach}$", text, re.I) or re.match(rf"{reach} ", text, re.I)
    if not found:
        return text, None
    length = float(found[1].replace(",", "."))
    rest = text[: found.start()] + text[found.end() :]
    return rest, round(length / _METRES_A_CELL * FEET_A_CELL if found[2] else length)


def place_called(field: Map, text: str) -> Place | None:
    """By its whole name, with or without an article."""
    typed = unquote(tidy(text))
    for name in (typed, less_the(typed)):
        if found := next((p for p in field.places if confusables.alike(p.name, name)), None):
            return found
    return None


def place_like(field: Map, text: str) -> Place | None:
    """By how its name begins, by a later word of it, or in another case."""
    typed = confusables.loose(less_the(unquote(tidy(text))))
    names = {place: confusables.loose(place.name) for place in field.places if typed}
    found = (
        [place for place, name in names.items() if name.startswith(typed)]
        or [place for place, name in names.items() if vocabulary.inflects(typed, name)]
        or [place for place, name in names.items() if f" {typed}" in name]
    )
    if len(found) > 1:
        raise ambiguous(text, [place.name for place in found])
    return found[0] if found else None


def ambiguous(typed: str, names: list[str]) -> Refusal:
    return Refusal(
        "“{typed}” could be {names}. Type more of the name.",
        typed=clip(typed, 50),
        names=phrases.either(names),
    )


def less_the(text: str) -> str:
    return re.sub(rf"^{pattern(Word.THE)} ", "", text, flags=re.I)
