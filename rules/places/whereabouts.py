"""Who is where, and how far from whom."""

from collections.abc import Iterable

from rules.creatures import Creature, Life
from rules.fight import Fight
from rules.places import grid
from rules.places.grid import Box, Cell
from rules.places.map import Map, Place, Spot

_FAR = len(grid.COLUMNS)


def spot_of(field: Map | None, creature: Creature) -> Spot | None:
    return creature.place if field and field.has(creature.place) else None


def box_of(field: Map | None, creature: Creature) -> Box | None:
    spot = spot_of(field, creature)
    return spot if isinstance(spot, Box) else None


def name_of(spot: Spot) -> str:
    """A big creature goes by its top left cell."""
    return spot.corner.name if isinstance(spot, Box) else spot


def alive(creatures: Iterable[Creature]) -> list[Creature]:
    return [c for c in creatures if not c.gone and c.life is not Life.DEAD]


def in_place(field: Map, place: Place, among: Iterable[Creature]) -> list[Creature]:
    """On a grid, one cell in its area is enough."""
    if not field.grid:
        return [c for c in among if c.place == place.name]
    cells = grid.covered(place.boxes)
    return [c for c in among if (box := box_of(field, c)) and not cells.isdisjoint(box.cells())]


def in_reach(field: Map, centre: Box, feet: int, among: Iterable[Creature]) -> list[Creature]:
    return [c for c in among if (box := box_of(field, c)) and grid.within(feet, centre, box)]


def nearest(fight: Fight, origin: Creature, among: list[Creature]) -> list[Creature]:
    """Those who tie for it. With no map, or from nowhere, that is everyone."""
    here = spot_of(fight.map, origin)
    if here is None or not among:
        return among

    def steps(other: Creature) -> int:
        there = spot_of(fight.map, other)
        if isinstance(here, Box) and isinstance(there, Box):
            return here.steps_to(there)
        return 0 if here == there else _FAR

    least = min(map(steps, among))
    return [c for c in among if steps(c) == least]


def filled(field: Map, creatures: Iterable[Creature]) -> set[Cell]:
    """The dead can be stepped over."""
    return grid.covered(filter(None, (box_of(field, c) for c in alive(creatures))))
