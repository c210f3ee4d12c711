"""Under the grid: whose each token is, and what its marks mean."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from bot.features.maps.drawing import pens
from bot.features.maps.drawing.board import MARGIN, PHONE
from bot.features.maps.drawing.tokens import ROUND, SQUARE, Look, sprite
from bot.features.maps.sketch import Sketch, Token
from rules.creatures import Side, Wound

_ROOM = PHONE - 2 * MARGIN
_MOST_ENTRIES = 48


class Entry(NamedTuple):
    # A token, or the colour of an area.
    icon: Look | pens.Colour
    name: str
    detail: str = ""


def entries(sketch: Sketch, looks: list[Look]) -> list[Entry]:
    """One for each kind, the party first. A lone creature has its cell, and a group its numbers."""
    kinds: dict[tuple[str, bool], list[tuple[Token, Look]]] = {}
    pieces = zip(sketch.tokens, looks, strict=True)
    for token, look in sorted(pieces, key=lambda piece: piece[0].side is Side.FOES):
        kinds.setdefault((token.kind, token.hidden), []).append((token, look))
    found = []
    for (kind, _), members in kinds.items():
        token, look = members[0]
        if len(members) == 1:
            name = f"{kind} {token.number}" if token.number else kind
            found.append(Entry(look, name, token.box.corner.name))
        else:
            numbers = [token.number for token, _ in members if token.number]
            up, down = any(t.up for t, _ in members), all(t.down for t, _ in members)
            look = look._replace(wound=Wound.NONE, up=up, down=down)
            span = f"{min(numbers)}–{max(numbers)}" if len(numbers) > 1 else f"×{len(members)}"
            found.append(Entry(look, kind, span))
    return found


def draw(sketch: Sketch, listed: list[Entry], point: int) -> Image.Image:
    columns, pitch, size = (2, 23, 13) if len(listed) <= 16 else (3, 19, 11)
    notes = [sketch.legend.others] * (len(listed) > _MOST_ENTRIES)
    notes += _wrapped(sketch.moment, point) + _wrapped(sketch.footnote, point)
    listed, marks = listed[:_MOST_ENTRIES], list(_marks(sketch))
    rows = -(-len(listed) // columns)
    height = 8 + rows * pitch + 22 * bool(marks) + 16 * len(notes) + 12
    image = Image.new("RGB", (PHONE * point, height * point), pens.FRAME)
    width = _ROOM // columns
    for nth, entry in enumerate(listed):
        x, y = MARGIN + nth // rows * width, 8 + (nth % rows + 0.5) * pitch
        _entry(image, entry, x * point, y * point, (width - 6) * point, size * point)
    y = 8 + rows * pitch
    if marks:
        _legend(image, marks, (y + 13) * point, point)
        y += 22
    for nth, note in enumerate(notes):
        words = pens.lettering(note, 12 * point, _ROOM * point)
        pens.write(image, words, MARGIN * point, (y + 11 + 16 * nth) * point, pens.BRIGHT)
    return image


def _entry(image: Image.Image, entry: Entry, x: float, y: float, room: int, size: int) -> None:
    icon, ink = round(size * 1.36), pens.BRIGHT
    if isinstance(entry.icon, Look):
        pens.stamp(image, sprite(entry.icon, icon), x + size * 0.8, y)
        ink = pens.GOLD if entry.icon.up else pens.DIM if entry.icon.down else ink
    else:
        left, top = round(x + size * 0.2), round(y - size * 0.6)
        for inset, colour in ((0, entry.icon), (3, pens.mix(pens.FLOOR, entry.icon, 0.25))):
            far = round(size * 1.2) - inset
            image.paste(colour, (left + inset, top + inset, left + far, top + far))
    detail, indent = pens.lettering(entry.detail, round(size * 0.92)), round(size * 1.95)
    name = pens.lettering(entry.name, size, room - indent - detail.width - size // 3)
    pens.write(image, name, x + indent, y, ink)
    pens.write(image, detail, x + indent + name.width + size // 3, y, pens.DIM)


def _marks(sketch: Sketch) -> Iterator[tuple[Look, str]]:
    """Only those in use."""
    plain, legend, tokens = Look("", ROUND, pens.WALL), sketch.legend, sketch.tokens
    if any(token.up for token in tokens):
        yield plain._replace(up=True), legend.up
    if any(token.wound and not token.down for token in tokens):
        yield plain._replace(wound=Wound.BLOODIED), legend.hurt
    if any(token.down for token in tokens):
        yield plain._replace(down=True), legend.down
    if any(token.hidden for token in tokens):
        yield plain._replace(hidden=True, shape=SQUARE, colour=pens.FOES[0]), legend.hidden


def _legend(image: Image.Image, marks: list[tuple[Look, str]], y: int, point: int) -> None:
    x = MARGIN * point
    image.paste(pens.WALL, (x, y - 10 * point, image.width - x, y - 10 * point + 1))
    for look, meaning in marks:
        words = pens.lettering(meaning, 11 * point)
        pens.stamp(image, sprite(look, 12 * point), x + 10 * point, y + point)
        pens.write(image, words, x + 21 * point, y + point, pens.DIM)
        x += 28 * point + words.width


def _wrapped(text: str, point: int) -> list[str]:
    """In two lines at most, of which the second may be cut short."""
    words, face = pens.drawable(text).split(), pens.font(12 * point, "Medium")
    fit = 1
    while fit < len(words) and face.getlength(" ".join(words[: fit + 1])) <= _ROOM * point:
        fit += 1
    return [" ".join(line)[:120] for line in (words[:fit], words[fit:]) if line]
