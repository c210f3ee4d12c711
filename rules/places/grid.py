"""The geometry of a grid. A step in any of the eight directions is one cell."""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase
from typing import Annotated, NamedTuple

from msgspec import Meta

COLUMNS = ascii_uppercase
FEET_A_CELL = 5

Index = Annotated[int, Meta(ge=0, lt=len(COLUMNS))]


class Cell(NamedTuple):
    """Counted from 0, at the top left."""

    column: Index
    row: Index

    @property
    def name(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"


class Box(NamedTuple):
    """A rectangle of cells, with its edges: the grid, part of an area, or where a creature is."""

    left: Index
    top: Index
    right: Index
    bottom: Index

    @classmethod
    def at(cls, corner: Cell, span: int = 1) -> "Box":
        """What a creature covers, from its top left cell."""
        return cls(*corner, corner.column + span - 1, corner.row + span - 1)

    @classmethod
    def between(cls, one: Cell, other: Cell) -> "Box":
        left, right = sorted((one.column, other.column))
        top, bottom = sorted((one.row, other.row))
        return cls(left, top, right, bottom)

    @property
    def corner(self) -> Cell:
        return Cell(self.left, self.top)

    @property
    def columns(self) -> int:
        return self.right - self.left + 1

    @property
    def rows(self) -> int:
        return self.bottom - self.top + 1

    @property
    def name(self) -> str:
        first, last = self.corner, Cell(self.right, self.bottom)
        return first.name if first == last else f"{first.name}-{last.name}"

    def cells(self) -> Iterator[Cell]:
        for row in range(self.top, self.bottom + 1):
            for column in range(self.left, self.right + 1):
                yield Cell(column, row)

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left <= other.right <= self.right
        return across and self.top <= other.top <= other.bottom <= self.bottom

    def overlap(self, other: "Box") -> "Box | None":
        if self.steps_to(other):
            return None
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def steps_to(self, other: "Box") -> int:
        """Between their nearest cells: 0 if they overlap, and 1 if they touch."""
        across = max(self.left - other.right, other.left - self.right)
        return max(0, across, self.top - other.bottom, other.top - self.bottom)


def covered(boxes: Iterable[Box]) -> set[Cell]:
    return {cell for box in boxes for cell in box.cells()}


def feet(start: Cell, end: Cell) -> int:
    return Box.at(start).steps_to(Box.at(end)) * FEET_A_CELL


def within(reach: int, centre: Box, other: Box) -> bool:
    """Whether any of `other` is within so many feet."""
    return centre.steps_to(other) * FEET_A_CELL <= reach


def leaves(guard: Box, start: Box, end: Box) -> bool:
    """Whether a move begins beside the guard and ends elsewhere. Its path is not known."""
    return guard.steps_to(start) <= 1 < guard.steps_to(end)
