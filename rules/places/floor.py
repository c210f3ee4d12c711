"""Finding room on a grid. Each creature is given as its span: how many cells it is across."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.places.grid import Box, Cell, covered

# The lower the better, and None for a spot that will not do.
Rank = Callable[[Box], tuple[int, ...] | None]
_AROUND = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]


@dataclass
class Floor:
    """Each search gives a free spot for each span, or None if they do not all fit."""

    grid: Box
    walls: set[Cell]
    filled: set[Cell]

    def is_free(self, spot: Box) -> bool:
        return self.grid.holds(spot) and not any(
            cell in self.walls or cell in self.filled for cell in spot.cells()
        )

    def on(self, cell: Cell, span: int) -> Box | None:
        """With that cell as its top left one, or failing that as any of its own."""
        shifts = sorted(Box(0, 0, span - 1, span - 1).cells(), key=sum)
        spots = (Box.at(Cell(cell.column - x, cell.row - y), span) for x, y in shifts)
        return next(filter(self.is_free, spots), None)

    def around(self, centre: Box, spans: Sequence[int]) -> list[Box] | None:
        """Packed around the centre, on its own side of any wall while there is room."""
        steps, beyond = self._steps_from(centre), self.grid.columns * self.grid.rows
        return self._fill(
            spans, lambda spot: (steps.get(spot.corner, beyond), _offset(spot, centre))
        )

    def beside(self, goal: Box, spans: Sequence[int], start: Box | None) -> list[Box] | None:
        """Touching the goal, on the side of `start`. Those with no room there stand behind."""

        def rank(spot: Box) -> tuple[int, ...] | None:
            steps = spot.steps_to(goal)
            if not steps or (steps > 1 and len(spans) == 1):
                return None
            return steps, *_nearness(spot, start or goal), _offset(spot, goal)

        return self._fill(spans, rank)

    def inside(
        self, area: Sequence[Box], spans: Sequence[int], start: Box | None
    ) -> list[Box] | None:
        """On the side of `start`, or else in the middle."""
        cells = covered(area)

        def rank(spot: Box) -> tuple[int, ...] | None:
            outside = sum(cell not in cells for cell in spot.cells())
            return None if outside == spot.columns**2 else (outside, *_nearness(spot, origin))

        origin = start or area[0]
        return self._fill(spans, rank)

    def _fill(self, spans: Sequence[int], rank: Rank) -> list[Box] | None:
        # A spot that is passed over stays filled, so each list is gone through once.
        queues = {span: self._ranked(span, rank) for span in set(spans)}
        floor, found = Floor(self.grid, self.walls, set(self.filled)), []
        for span in spans:
            if (spot := next(filter(floor.is_free, queues[span]), None)) is None:
                return None
            floor.filled.update(spot.cells())
            found.append(spot)
        return found

    def _ranked(self, span: int, rank: Rank) -> Iterator[Box]:
        corners = Box(0, 0, self.grid.right - span + 1, self.grid.bottom - span + 1)
        spots = (Box.at(corner, span) for corner in corners.cells())
        ranked = [(how, spot.top, spot) for spot in spots if (how := rank(spot)) is not None]
        return (spot for _, _, spot in sorted(ranked))

    def _steps_from(self, centre: Box) -> dict[Cell, int]:
        unseen = set(self.grid.cells()) - self.walls
        steps, edge, far = {}, set(centre.cells()), 0
        while edge:
            steps.update(dict.fromkeys(edge, far))
            unseen -= edge
            edge = unseen & {Cell(c.column + x, c.row + y) for c in edge for x, y in _AROUND}
            far += 1
        return steps


def _nearness(spot: Box, other: Box) -> tuple[int, int]:
    """Steps first. Of spots as many steps away, the one that looks nearest."""
    return spot.steps_to(other), _offset(spot, other)


def _offset(spot: Box, other: Box) -> int:
    across = spot.left + spot.right - other.left - other.right
    down = spot.top + spot.bottom - other.top - other.bottom
    return across**2 + down**2
