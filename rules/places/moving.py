"""Moving creatures. No move is too long, and no path is looked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import auto
from itertools import chain, repeat

from rules import limits
from rules.actions import Named, Walk
from rules.attacks import Size
from rules.creatures import Creature, Life
from rules.fight import Event, Fight
from rules.places import grid
from rules.places.floor import Floor
from rules.places.grid import Box
from rules.places.map import Map, Spot, Trail
from rules.places.whereabouts import alive, box_of, filled, nearest, spot_of
from rules.refusals import Reason, Refused
from rules.screen import Screen

SPANS: dict[Size | None, int] = {Size.LARGE: 2, Size.HUGE: 3, Size.GARGANTUAN: 4}
# The moves of this many turns leave trails.
_TURNS_TRAILED = 3
_SEARCHES = 8

# Cells, the name of a place, or someone to stand beside.
Goal = Box | str | Creature


class Barred(Reason):
    NO_SUCH_PLACE = auto()
    NOT_PLACED = auto()
    WALL = auto()
    FILLED = auto()
    NO_ROOM = auto()


@dataclass
class Moved(Event):
    who: list[Creature]
    spots: list[Spot]
    # The longest of their moves, or None if there is no telling.
    feet: int | None
    # The area that they made for, or whom they went to stand beside.
    area: str = ""
    beside: Creature | None = None


@dataclass
class LaidOut(Event):
    """The GM has changed the map or put someone on it, and needs to see the result."""

    unseen: bool = False


def span(screen: Screen, creature: Creature) -> int:
    return SPANS.get(screen.stats(creature).size, 1)


def goal(fight: Fight, screen: Screen, who: list[Creature], walk: Walk) -> Goal:
    """Of several creatures, the nearest who is standing. If it names none, the nearest enemy."""
    if not isinstance(walk.to, Named):
        return walk.to
    keys = set(walk.to.keys)
    named = [c for c in (*fight.present(), *screen.lurking()) if c.key in keys and c not in who]
    if not keys:
        named = [c for c in fight.standing() if c.side is not who[0].side and c.at is None]
    if not named:
        raise Refused(Barred.NO_SUCH_PLACE)
    placed = [c for c in named if spot_of(fight.map, c)] or named
    return nearest(fight, who[0], [c for c in placed if c.life is Life.WELL] or placed)[0]


def plan(
    fight: Fight, screen: Screen, who: list[Creature], goal: Goal, *, or_nearby: bool = False
) -> list[Spot]:
    """Where each would end up. They are all in the open, or all hidden."""
    field, aim = fight.map or Map(), goal
    if isinstance(goal, Creature):
        if (there := spot_of(field, goal)) is None:
            raise Refused(Barred.NOT_PLACED, [goal])
        aim = there
    if not field.grid:
        if not (isinstance(aim, str) and field.has(aim)):
            raise Refused(Barred.NO_SUCH_PLACE)
        return [aim] * len(who)

    # Hidden foes make way for those in the open, who know nothing of them.
    staying = set(who)
    others = [c for c in fight.creatures + screen.lurking() * who[0].hidden if c not in staying]
    floor = Floor(field.grid, grid.covered(field.walls), filled(field, others))
    spans, start = [span(screen, c) for c in who], box_of(field, who[0])
    if isinstance(aim, str) and (area := field.place(aim)):
        found = floor.inside(area.boxes, spans, start)
    elif not (isinstance(aim, Box) and field.has(aim)):
        raise Refused(Barred.NO_SUCH_PLACE)
    elif isinstance(goal, Creature):
        found = floor.beside(aim, spans, start)
    elif aim.columns * aim.rows > 1:
        found = floor.inside([aim], spans, start)
    elif aim.corner in floor.walls and not or_nearby:
        raise Refused(Barred.WALL)
    elif len(who) > 1:
        found = floor.around(aim, spans)
    elif spot := floor.on(aim.corner, spans[0]):
        found = [spot]
    elif or_nearby:
        found = floor.beside(aim, spans, start)
    else:
        there_now = [c for c in alive(others) if (at := box_of(field, c)) and at.holds(aim)]
        raise Refused(Barred.FILLED if there_now else Barred.NO_ROOM, there_now or who)
    if found is None:
        raise Refused(Barred.NO_ROOM, who)
    return [*found]


def move(fight: Fight, who: list[Creature], spots: list[Spot], goal: Goal) -> Moved:
    lengths = []
    for creature, spot in zip(who, spots, strict=True):
        if (start := box_of(fight.map, creature)) and isinstance(spot, Box):
            lengths.append(grid.feet(start.corner, spot.corner))
            if fight.has_begun and not creature.hidden and start != spot:
                _leave_a_trail(fight, creature, start)
        creature.place = spot
    moved = Moved(who, spots, max(lengths, default=None))
    if isinstance(goal, str):
        moved.area = goal
    elif isinstance(goal, Creature) and (who[0].hidden or not goal.hidden):
        moved.beside = goal
    return moved


def _leave_a_trail(fight: Fight, creature: Creature, start: Box) -> None:
    """Several moves in one turn make one trail."""
    earlier = fight.trails.pop(creature.id, None)
    same_turn = earlier and earlier.turn == fight.turns
    fight.trails[creature.id] = (
        earlier if earlier and same_turn else Trail(start.corner, fight.turns)
    )
    turns = sorted({trail.turn for trail in fight.trails.values()})[-_TURNS_TRAILED:]
    latest = [item for item in fight.trails.items() if item[1].turn in turns]
    fight.trails = dict(latest[-limits.TRAILS :])


def lay_out(fight: Fight, screen: Screen, field: Map | None) -> None:
    """Change the map. Whoever was somewhere that it lacks is no longer placed."""
    if not field or not fight.map or field.grid != fight.map.grid:
        fight.trails = {}
    fight.map = field
    for creature in (*fight.creatures, *screen.hidden.values()):
        creature.place = spot_of(field, creature)


def make_way(fight: Fight, screen: Screen) -> Iterator[Creature]:
    """Shift those whom a new wall, a reveal, a revival or a change of size has left no room."""
    field = fight.map
    if not field or not field.grid:
        return
    floor = Floor(field.grid, grid.covered(field.walls), set())
    crowded = []
    for creature in alive(fight.creatures):
        if box := box_of(field, creature):
            spot = Box.at(box.corner, span(screen, creature))
            if floor.is_free(spot):
                creature.place = spot
                floor.filled.update(spot.cells())
            else:
                crowded.append((creature, spot))
    # Each search looks over the whole grid, so past a few, the rest go together.
    for some in filter(None, [*([one] for one in crowded[:_SEARCHES]), crowded[_SEARCHES:]]):
        found = floor.around(some[0][1], [spot.columns for _, spot in some]) or []
        floor.filled |= grid.covered(found)
        for (creature, _), room in zip(some, chain(found, repeat(None)), strict=False):
            creature.place = room
            yield creature
