"""The ground: the grid, its coordinates, areas and walls, over the GM's own picture if any."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.features.maps.drawing import pens
from bot.features.maps.sketch import Patch
from rules.places.grid import COLUMNS, Box, Cell, covered

# Lengths are given in points: the pixels of a phone that shows the picture this wide.
PHONE = 390
# Some clients cut this much from each side.
MARGIN = 28
_GUTTER = 16
_LARGEST_CELL = 44
_TALLEST_GRID = 400
# Past this, cells are small: the picture gets more pixels to zoom into, and one column of numbers.
_ROOMY = 16


class Layout(NamedTuple):
    """In pixels."""

    grid: Box
    point: int
    cell: int
    left: int
    top: int

    @classmethod
    def of(cls, grid: Box) -> "Layout":
        point = 2 if max(grid.columns, grid.rows) <= _ROOMY else 3
        gutters = 2 if grid.columns <= _ROOMY else 1
        room = PHONE - 2 * MARGIN - gutters * _GUTTER
        cell = int(point * min(room / grid.columns, _TALLEST_GRID / grid.rows, _LARGEST_CELL))
        left = (point * (PHONE + (2 - gutters) * _GUTTER) - cell * grid.columns) // 2
        return cls(grid, point, cell, left, point * (_GUTTER + 12))

    @property
    def size(self) -> tuple[int, int]:
        return PHONE * self.point, self.edges(self.grid)[3] + _GUTTER * self.point

    def edges(self, box: Box) -> tuple[int, int, int, int]:
        x, y = self.left + box.left * self.cell, self.top + box.top * self.cell
        return x, y, x + box.columns * self.cell, y + box.rows * self.cell

    def middle(self, box: Box) -> tuple[float, float]:
        left, top, right, bottom = self.edges(box)
        return (left + right) / 2, (top + bottom) / 2


@lru_cache(4)
def ground(
    layout: Layout, areas: tuple[Patch, ...], walls: tuple[Box, ...], backdrop: bytes | None
) -> Image.Image:
    image = Image.new("RGB", layout.size, pens.FRAME)
    pen = ImageDraw.Draw(image, "RGBA")
    left, top, right, bottom = layout.edges(layout.grid)
    if backdrop:
        with Image.open(BytesIO(backdrop), formats=["JPEG"]) as own:
            image.paste(own.resize((right - left, bottom - top)), (left, top))
    else:
        image.paste(pens.FLOOR, (left, top, right, bottom))
        for cell in layout.grid.cells():
            if sum(cell) % 2:
                image.paste(pens.OTHER_FLOOR, layout.edges(Box.at(cell)))
    if backdrop:
        # Washed out a little, so that tokens stand out from it.
        pen.rectangle((left, top, right - 1, bottom - 1), (*pens.FLOOR, 40))
        # A light line runs beside the dark one, so that one of them always shows.
        _rule(pen, layout, (*pens.WHITE, 90), shift=1)
        _rule(pen, layout, (*pens.INK, 130))
    else:
        _rule(pen, layout, pens.LINE)
    if max(layout.grid.columns, layout.grid.rows) > _ROOMY:
        # The eye needs help to follow a long row to its number.
        for shift in (-1, 0):
            _rule(pen, layout, pens.FIFTH_LINE, shift, every=5)
    for nth, area in enumerate(areas):
        cells = covered(area.boxes)
        for cell in cells if backdrop else ():
            left, top, right, bottom = layout.edges(Box.at(cell))
            pen.rectangle((left, top, right - 1, bottom - 1), (*pens.FLOOR, 70))
        _tint(pen, layout, cells, area_colour(nth))
    _build(image, layout, covered(walls))
    _coordinates(image, layout)
    return image


def area_colour(nth: int) -> pens.Colour:
    return pens.AREAS[nth % len(pens.AREAS)]


def name_area(
    image: Image.Image, layout: Layout, area: Patch, ink: pens.Colour, taken: set[Cell]
) -> bool:
    """Write its name on its longest stretch of open cells, if it fits there whole."""
    free = covered(area.boxes) - taken
    runs = []
    for cell in sorted(free):
        if Cell(cell.column - 1, cell.row) not in free:
            end = cell
            while Cell(end.column + 1, end.row) in free:
                end = Cell(end.column + 1, end.row)
            runs.append(Box.between(cell, end))
    if not runs:
        return False
    run = max(runs, key=lambda box: (box.columns, -box.top))
    for points in (11, 10, 9):
        size = min(points * layout.point, round(layout.cell * 0.75))
        words, (x, y) = pens.lettering(area.name, size, weight="Bold"), layout.middle(run)
        half, high = words.width / 2 + layout.point * 2, size * 0.62
        if half * 2 <= run.columns * layout.cell:
            plate = (x - half, y - high, x + half, y + high)
            ImageDraw.Draw(image).rounded_rectangle(plate, 4, pens.mix(pens.FLOOR, ink, 0.25))
            pens.write(image, words, x, y, pens.mix(ink, pens.INK, 0.55), 0.5)
            return True
    return False


def _rule(
    pen: ImageDraw.ImageDraw, layout: Layout, ink: tuple[int, ...], shift: int = 0, every: int = 1
) -> None:
    left, top, right, bottom = layout.edges(layout.grid)
    step = layout.cell * every
    for x in range(left + step, right, step):
        pen.line((x + shift, top, x + shift, bottom - 1), ink)
    for y in range(top + step, bottom, step):
        pen.line((left, y + shift, right - 1, y + shift), ink)


def _tint(pen: ImageDraw.ImageDraw, layout: Layout, cells: set[Cell], ink: pens.Colour) -> None:
    for cell in cells:
        left, top, right, bottom = layout.edges(Box.at(cell))
        pen.rectangle((left, top, right - 1, bottom - 1), (*ink, 64))
    _outline(pen, layout, cells, ink)


def _build(image: Image.Image, layout: Layout, cells: set[Cell]) -> None:
    """Walls, in two courses of stone to a cell."""
    side, half = layout.cell, layout.cell // 2
    stone = Image.new("RGB", (side, side), pens.WALL)
    joints = [(0, 0, side, 0), (0, half, side, half), (0, 0, 0, half), (half, half, half, side)]
    for joint in joints:
        ImageDraw.Draw(stone).line(joint, pens.MORTAR, 2)
    for cell in cells:
        image.paste(stone, layout.edges(Box.at(cell)))
    _outline(ImageDraw.Draw(image), layout, cells, pens.MORTAR)


def _outline(pen: ImageDraw.ImageDraw, layout: Layout, cells: set[Cell], ink: pens.Colour) -> None:
    thick = layout.point
    for cell in cells:
        left, top, right, bottom = layout.edges(Box.at(cell))
        right, bottom = right - 1, bottom - 1
        sides = {
            (-1, 0): (left, top, left + thick, bottom),
            (1, 0): (right - thick, top, right, bottom),
            (0, -1): (left, top, right, top + thick),
            (0, 1): (left, bottom - thick, right, bottom),
        }
        for (across, down), border in sides.items():
            if Cell(cell.column + across, cell.row + down) not in cells:
                pen.rectangle(border, ink)


def _coordinates(image: Image.Image, layout: Layout) -> None:
    left, top, right, bottom = layout.edges(layout.grid)
    size, gap = min(13 * layout.point, round(layout.cell * 0.86)), _GUTTER * layout.point * 0.56
    for column in range(layout.grid.columns):
        letter = pens.lettering(COLUMNS[column], size, weight="Bold")
        for y in (top - gap, bottom + gap):
            pens.write(image, letter, left + (column + 0.5) * layout.cell, y, pens.BRIGHT, 0.5)
    for row in range(layout.grid.rows):
        number = pens.lettering(str(row + 1), size, weight="Bold")
        for x in (left - gap, right + gap)[: 2 if layout.grid.columns <= _ROOMY else 1]:
            pens.write(image, number, x, top + (row + 0.5) * layout.cell, pens.BRIGHT, 0.5)
