"""The whole picture. The same sketch always gives the same bytes."""

from functools import cache
from io import BytesIO
from threading import Lock

from PIL import Image

from bot.features.maps.drawing import board, key, pens, tokens
from bot.features.maps.sketch import Sketch
from rules.places.grid import Box, covered

# Fonts and sprites are cached, and FreeType's faces are not safe to share between threads.
_drawing = Lock()


def draw(sketch: Sketch, backdrop: bytes | None = None) -> tuple[bytes, tuple[int, int]]:
    """A PNG, and its size."""
    with _drawing:
        image = _compose(sketch, backdrop)
    # A palette makes the file a third of the size, and quicker to pack.
    if backdrop:
        image = image.quantize(256, Image.Quantize.FASTOCTREE)
    else:
        image = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue(), image.size


def _compose(sketch: Sketch, backdrop: bytes | None) -> Image.Image:
    layout, looks = board.Layout.of(sketch.grid), tokens.looks(sketch.tokens)
    field = board.ground(layout, sketch.areas, sketch.walls, backdrop).copy()
    listed = key.entries(sketch, looks)
    taken = covered([*sketch.walls, *(token.box for token in sketch.tokens)])
    for nth, area in reversed(list(enumerate(sketch.areas))):
        if not board.name_area(field, layout, area, board.area_colour(nth), taken):
            listed.append(key.Entry(board.area_colour(nth), area.name, area.boxes[0].name))
        taken |= covered(area.boxes)
    _place_tokens(field, layout, sketch, looks)
    below = key.draw(sketch, listed, layout.point)
    image = Image.new("RGB", (field.width, field.height + below.height), None)
    image.paste(field)
    image.paste(below, (0, field.height))
    return image


def _place_tokens(
    image: Image.Image, layout: board.Layout, sketch: Sketch, looks: list[tokens.Look]
) -> None:
    # Small cells are filled to the brim, so that a label can still be read.
    gap = round(layout.cell * 0.1) if layout.cell > 18 * layout.point else -layout.point // 2
    pieces = sorted(
        zip(sketch.tokens, looks, strict=True),
        key=lambda piece: (not piece[0].down, -piece[0].box.columns, piece[0].up),
    )
    for token, look in pieces:
        if token.came_from:
            start = layout.middle(Box.at(token.came_from, token.box.columns))
            radius = token.box.columns * layout.cell * 0.52
            tokens.trail(image, start, layout.middle(token.box), radius, layout.cell, look.colour)
    for token, look in pieces:
        size = token.box.columns * layout.cell - gap
        pens.stamp(image, tokens.sprite(look, size), *layout.middle(token.box))


@cache
def _palette() -> Image.Image:
    """The inks, and the shades where one is smoothed into another."""
    sides = (*pens.PARTY, *pens.FOES, pens.GREY, pens.GOLD, pens.INK)
    meetings = [(pens.FRAME, ink) for ink in (pens.BRIGHT, pens.DIM, pens.GOLD)]
    meetings += [(ink, pens.WHITE) for ink in sides]
    meetings += [(pens.FLOOR, ink) for ink in (*pens.AREAS, pens.INK)]
    meetings += [(pens.PALE, pens.INK)]
    colours = [pens.mix(*pair, step / 4) for pair in meetings for step in range(5)]
    colours += [pens.OTHER_FLOOR, pens.LINE, pens.FIFTH_LINE, pens.WALL, pens.PALE, pens.BLOOD]
    colours += [pens.MORTAR, pens.mix(pens.FLOOR, pens.INK, 0.43)]
    for ink in pens.AREAS:
        colours += [pens.mix(under, ink, 0.25) for under in (pens.OTHER_FLOOR, pens.LINE)]
        colours.append(pens.mix(ink, pens.INK, 0.55))
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in dict.fromkeys(colours) for part in colour])
    return palette
