"""The geometry of a grid. A step in any of the eight directions is one cell."""

from collections.abc import Iterable, Iterator, Sequence, Set
from string import ascii_uppercase
from typing import NamedTuple

COLUMNS = ascii_uppercase
FEET_A_CELL = 5


class Cell(NamedTuple):
    """Counted from 0, at the top left."""

    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"


class Box(NamedTuple):
    """A rectangle of cells, with its edges: the grid, part of an area, or where a creature is."""

    left: int
    top: int
    right: int
    bottom: int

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
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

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


def beside(grid: Box, taken: Set[Cell], goal: Box, span: int, start: Cell | None) -> Cell | None:
    """The free spot that touches `goal` and is the shortest way from `start`."""
    origin = Box.at(start, span) if start else goal
    touching = (spot for spot in _spots(grid, span) if spot.steps_to(goal) == 1)
    free = [spot for spot in touching if taken.isdisjoint(spot.cells())]
    best = min(
        free, key=lambda spot: (_nearness(spot, origin), _nearness(spot, goal)), default=None
    )
    return best.corner if best else None


def spread(grid: Box, taken: Set[Cell], centre: Cell, spans: Sequence[int]) -> list[Cell] | None:
    """A free spot for each, packed around `centre`, or None if they do not all fit."""
    ranked = {
        span: sorted(_spots(grid, span), key=lambda spot: _offset(spot, Box.at(centre, span)))
        for span in set(spans)
    }
    return _fill(ranked, taken, spans)


def inside(
    grid: Box, taken: Set[Cell], area: Sequence[Box], spans: Sequence[int], start: Cell | None
) -> list[Cell] | None:
    """A free spot for each in an area: on the side of `start`, or else in its middle."""
    cells = covered(area)
    origin = Box.at(start) if start else area[0]

    def rank(spot: Box) -> tuple[int, tuple[int, int]]:
        sticking_out = sum(cell not in cells for cell in spot.cells())
        return sticking_out, _nearness(spot, origin)

    ranked = {
        span: sorted((s for s in _spots(grid, span) if not cells.isdisjoint(s.cells())), key=rank)
        for span in set(spans)
    }
    return _fill(ranked, taken, spans)


def _fill(
    ranked: dict[int, list[Box]], taken: Set[Cell], spans: Sequence[int]
) -> list[Cell] | None:
    # A spot that is passed over stays taken, so each list is gone through once.
    queues = {span: iter(spots) for span, spots in ranked.items()}
    filled, found = set(taken), []
    for span in spans:
        spot = next((spot for spot in queues[span] if filled.isdisjoint(spot.cells())), None)
        if spot is None:
            return None
        filled.update(spot.cells())
        found.append(spot.corner)
    return found


def _spots(grid: Box, span: int) -> Iterator[Box]:
    corners = Box(grid.left, grid.top, grid.right - span + 1, grid.bottom - span + 1)
    return (Box.at(corner, span) for corner in corners.cells())


def _nearness(spot: Box, other: Box) -> tuple[int, int]:
    """Steps first. Of spots as many steps away, the one that looks nearest."""
    return spot.steps_to(other), _offset(spot, other)


def _offset(spot: Box, other: Box) -> int:
    across = spot.left + spot.right - other.left - other.right
    down = spot.top + spot.bottom - other.top - other.bottom
    return across**2 + down**2
