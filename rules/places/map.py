"""The field of a fight. Who is where is on each creature, so a hidden foe's place hides with it."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from rules import limits
from rules.attacks import Name
from rules.places.grid import COLUMNS, Box, Cell

# On a grid, the cells that a creature covers; or else the name of its place.
Spot = Box | Name
Boxes = Annotated[tuple[Box, ...], Meta(max_length=limits.PATCHES)]
_MOST_CELLS = len(COLUMNS) ** 2


class Place(Struct, frozen=True, omit_defaults=True):
    name: Name
    # Its area, on a grid.
    boxes: Boxes = ()


class Trail(NamedTuple):
    start: Cell
    # How many turns had ended.
    turn: int


class Map(Struct, frozen=True, omit_defaults=True):
    grid: Box | None = None
    places: Annotated[tuple[Place, ...], Meta(max_length=limits.PLACES)] = ()
    walls: Boxes = ()
    # Names the GM's own picture, which is stored apart.
    backdrop: Annotated[str, Meta(pattern="^[0-9a-f]{0,64}$")] = ""

    def __post_init__(self) -> None:
        boxes = [*self.walls, *(box for place in self.places for box in place.boxes)]
        if self.grid and self.grid.corner != (0, 0):
            raise ValueError("a grid begins at A1")
        if not all(self.grid and self.grid.holds(box) for box in boxes):
            raise ValueError("an area is off the grid")
        pieces = (self.walls, *(place.boxes for place in self.places))
        if any(sum(box.columns * box.rows for box in one) > _MOST_CELLS for one in pieces):
            raise ValueError("an area covers its own cells again")
        if self.grid and not all(place.boxes for place in self.places):
            raise ValueError("a place on a grid has no cells")

    def place(self, name: str) -> Place | None:
        return next((place for place in self.places if place.name == name), None)

    def has(self, spot: Spot | None) -> bool:
        """A spot may be left over from another map, by an undo or a save."""
        if isinstance(spot, Box):
            return self.grid is not None and self.grid.holds(spot)
        return spot is not None and not self.grid and self.place(spot) is not None

    def resized(self, grid: Box) -> "Map":
        """With whatever of its areas and walls is still on it."""

        def cut(boxes: Boxes) -> Boxes:
            return tuple(filter(None, map(grid.overlap, boxes)))

        places = (Place(place.name, cut(place.boxes)) for place in self.places)
        return Map(grid, tuple(p for p in places if p.boxes), cut(self.walls), self.backdrop)
