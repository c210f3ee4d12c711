"""What follows /map: a list of places; or a grid's size, its areas and its walls."""

import re

from msgspec.structs import replace

from bot.features.maps.reading import cells
from bot.text import confusables, names, tokens
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip, unmarked
from bot.text.tokens import items, unquote
from bot.text.vocabulary import means, pattern
from rules import limits
from rules.places.grid import COLUMNS, Box, Cell, covered
from rules.places.map import Map, Place

SIZE = re.compile(r"(\d{1,9}) ?(?:[x×х*]|by|на|por|mal) ?(\d{1,9})(?!\w)[.:]? ?", re.I)


def read(field: Map | None, text: str) -> Map | None:
    """The map as this leaves it."""
    parts = items(text)
    if len(parts) > limits.LIST:
        raise Refusal("One /map takes at most {most} parts.", most=limits.LIST)
    if parts and means(parts[0].rstrip("."), Word.OFF):
        field, parts = None, parts[1:]
    if not parts:
        return field
    if SIZE.match(cells.plainly(parts[0])) or _draws(parts[0], field):
        return _drawn(field or Map(), parts)
    return _named(field or Map(), parts)


def _draws(part: str, field: Map | None) -> bool:
    """With no grid, `Room B2` is a name, and only a colon or a wall says otherwise."""
    name, stretches, off = _part(part)
    if field and field.grid:
        return bool(stretches) or off
    return bool(stretches) and (":" in part or means(name, Word.WALL))


def _named(field: Map, parts: list[str]) -> Map | None:
    """A list replaces the places, and one name is added to them."""
    places = list(field.places) if len(parts) == 1 else []
    name, _, off = _part(parts[0])
    if off and len(parts) == 1:
        places.remove(_existing(field, name))
        return Map(places=tuple(places)) if places else None
    if field.grid and len(parts) == 1:
        raise _needs_cells(parts[0])
    for part in parts:
        name = _name(re.sub(rf"^{pattern(Word.AND)} ", "", part.rstrip("."), flags=re.I))
        if not any(confusables.alike(name, place.name) for place in places):
            kept = None if field.grid else cells.place_called(field, name)
            places.append(kept or Place(name))
    return Map(places=_bounded(places))


def _drawn(field: Map, parts: list[str]) -> Map:
    name = ""
    for part in parts:
        if size := SIZE.match(cells.plainly(part)):
            field, part = field.resized(_grid(*map(int, size.groups()))), size.string[size.end() :]
            if not part:
                continue
        if not field.grid:
            raise Refusal("Cells need a grid. Draw one first, as in `/map 12x8`.")
        named, stretches, off = _part(part)
        # Cells with no name go on with the last one.
        name = named or name
        if not name or not (stretches or off):
            raise _needs_cells(named or part) if named else _needs_a_name(part)
        boxes = tuple(cells.box(typed, field.grid) for typed in stretches)
        if means(name, Word.WALL):
            walls = (_less(field.walls, boxes) if boxes else ()) if off else field.walls + boxes
            field = replace(field, walls=_few(walls))
        else:
            field = _with_area(field, name, boxes, off=off, anew=bool(named))
    return field


def _with_area(field: Map, name: str, boxes: tuple[Box, ...], *, off: bool, anew: bool) -> Map:
    old = _existing(field, name) if off else cells.place_called(field, name)
    if old and off:
        boxes = _less(old.boxes, boxes) if boxes else ()
    elif old and not anew:
        boxes = old.boxes + boxes
    elif not old and cells.are_cells(name):
        raise _needs_a_name(name)
    new = Place(old.name if old else _name(name), _few(boxes))
    places = [new if place is old else place for place in field.places] + [new] * (not old)
    return replace(field, places=_bounded([place for place in places if place.boxes]))


def _part(text: str) -> tuple[str, list[str], bool]:
    """`Pit: C2-D3 F5 off` as its name, its stretches of cells, and whether it is an erasing."""
    stretches: list[str] = []
    off = re.search(rf"[ :]+{pattern(Word.OFF)}\.?$", text, re.I)
    text = text[: off.start()] if off else text.rstrip(".")
    last = re.compile(rf"(?:^|(?<=[ :]))(?:{pattern(Word.AND)} )?({cells.stretch()})$", re.I)
    while len(stretches) <= limits.PATCHES and (found := last.search(text, max(0, len(text) - 30))):
        stretches.insert(0, found[1])
        text = text[: found.start()].rstrip()
    return unquote(text.rstrip(":： ")), stretches, bool(off)


def _grid(columns: int, rows: int) -> Box:
    if not (0 < columns <= len(COLUMNS) and 0 < rows <= len(COLUMNS)):
        raise Refusal("A grid has from 1 to {most} cells each way.", most=len(COLUMNS))
    return Box(0, 0, columns - 1, rows - 1)


def _less(boxes: tuple[Box, ...], erased: tuple[Box, ...]) -> tuple[Box, ...]:
    """What is left, as rectangles that are each as wide and then as tall as they can be."""
    left, found = covered(boxes) - covered(erased), []
    while left:
        box = Box.at(min(left, key=lambda cell: (cell.row, cell.column)))
        while Cell(box.right + 1, box.top) in left:
            box = box._replace(right=box.right + 1)
        while left.issuperset(box._replace(top=box.bottom + 1, bottom=box.bottom + 1).cells()):
            box = box._replace(bottom=box.bottom + 1)
        found.append(box)
        left.difference_update(box.cells())
    return tuple(found)


def _few(boxes: tuple[Box, ...]) -> tuple[Box, ...]:
    if sum(box.columns * box.rows for box in boxes) > len(covered(boxes)):
        boxes = _less(boxes, ())
    if len(boxes) > limits.PATCHES:
        raise Refusal(
            "An area, or all the walls, can have at most {most} pieces.", most=limits.PATCHES
        )
    return boxes


def _bounded(places: list[Place]) -> tuple[Place, ...]:
    if len(places) > limits.PLACES:
        raise Refusal("A map has at most {most} places.", most=limits.PLACES)
    return tuple(places)


def _name(text: str) -> str:
    if ":" in text or (
        re.fullmatch(r"[\d\W]*[x×х]?[\d\W]*", text, re.I) and re.search(r"\d", text)
    ):
        raise Refusal(
            "I cannot read “{text}”. Try `/map Gate, Yard`, `/map 12x8` or `/map Pit: C2-D3`.",
            text=clip(text, 40),
        )
    # D4 is a room here, and no die.
    names.must_be_plain(text, but=re.compile(cells.stretch(), re.I))
    return tokens.name(unmarked(text))


def _existing(field: Map, name: str) -> Place:
    if place := cells.place_called(field, name) or cells.place_like(field, name):
        return place
    raise Refusal("There is no place called “{name}”.", name=clip(name, 40))


def _needs_cells(name: str) -> Refusal:
    return Refusal(
        "I find no cells in “{text}”. An area is drawn as in `/map Pit: C2-D3`.",
        text=clip(name, 40),
    )


def _needs_a_name(typed: str) -> Refusal:
    return Refusal(
        "What is at {cells}? Name it, as in `/map Pit: C2-D3` or `/map wall: C2-C6`.",
        cells=clip(typed, 40),
    )
