"""Moves, layouts and positions, in words."""

from collections.abc import Sequence

from bot.text import phrases
from bot.text.spans import N_, Refusal, Text, clip, fit, join, phrase, say
from rules.creatures import Creature, Life
from rules.fight import Fight
from rules.places.grid import Box
from rules.places.map import Map
from rules.places.moving import Barred, Moved
from rules.places.whereabouts import alive, in_place, name_of, spot_of
from rules.refusals import Refused

_ROOM = 3000
_BARRED = {
    Barred.NO_SUCH_PLACE: N_("That place is no longer on the map."),
    Barred.NOT_PLACED: N_("{who} is not on the map yet."),
    Barred.WALL: N_("That cell is a wall."),
    Barred.FILLED: N_("{who} is in that cell. Name another, or say {beside}."),
    Barred.NO_ROOM: N_("There is no room there for {who}."),
}


def move(event: Moved) -> Text:
    """`Brak → E4, beside Ogre (15 ft)`"""
    names = list(dict.fromkeys(map(name_of, event.spots)))
    where = ", ".join(names[:6]) + " …" * (len(names) > 6)
    if event.area and names != [event.area]:
        where = f"{event.area}, {where}"
    elif event.beside:
        where = phrase("{where}, beside {who}", where=where, who=event.beside.name)
    if event.feet is not None:
        far = N_("{where} (up to {n} ft)") if len(event.who) > 1 else N_("{where} ({n} ft)")
        where = phrase(far, where=where, n=event.feet)
    return say("👣 {} → {}", phrases.names(event.who), where)


def barred(refused: Refused) -> Refusal:
    assert isinstance(refused.why, Barred)
    who = phrases.names(refused.who, 3)
    return Refusal(_BARRED[refused.why], who=who, beside=say("`/move to {who}`", who=who))


def layout(old: Map | None, new: Map | None) -> Text:
    """What is new about a map."""
    if not new:
        return say("🗺 The map is put away.")
    if not new.grid:
        return say("🗺 Places: {places}.", places=", ".join(place.name for place in new.places))
    old = old or Map()
    changes = [size(new.grid)] * (new.grid != old.grid)
    changes += [phrase("the GM’s picture")] * (new.backdrop != old.backdrop)
    changes += [f"{p.name} {_cells(p.boxes)}" for p in new.places if p not in old.places]
    changes += [_walls(new)] * (new.walls != old.walls)
    if old.grid:
        lost = [place.name for place in old.places if not new.place(place.name)]
        changes += [phrase("without {place}", place=name) for name in lost]
    return say("🗺 Map: {changes}.", changes=clip("; ".join(changes), 400))


def size(grid: Box) -> str:
    return f"{grid.columns}×{grid.rows}"


def by_place(fight: Fight, hidden: Sequence[Creature] = (), empty_too: bool = False) -> list[Text]:
    """A line for each place. With no grid, there is one for those who are in none."""
    field, everyone = fight.map, alive([*fight.creatures, *hidden])
    assert field
    found = [(place.name, in_place(field, place, everyone)) for place in field.places]
    lines = [say("📍 {}: {}", name, _names(who) or "—") for name, who in found if who or empty_too]
    return lines if field.grid else lines + _not_placed(field, everyone)


def positions(fight: Fight, hidden: Sequence[Creature] = ()) -> Text:
    """All that the picture would show."""
    field = fight.map
    assert field
    if not field.grid:
        return join(fit(by_place(fight, hidden, empty_too=True), _ROOM))
    everyone = [*fight.present(), *hidden]
    placed = [
        say("{}", f"{_marked(c)} {c.name} {spot.name}".strip())
        for c in everyone
        if isinstance(spot := spot_of(field, c), Box)
    ]
    ground = [say("📍 {}: {}", place.name, _cells(place.boxes)) for place in field.places]
    ground += [say("🧱 {}", _walls(field))] * bool(field.walls)
    lines = [say("🗺 {}", size(field.grid))]
    lines += [join(fit(placed, _ROOM - 1200), " · ")] if placed else []
    return join([*lines, *fit(ground, 800), *_not_placed(field, alive(everyone))])


def _not_placed(field: Map, creatures: list[Creature]) -> list[Text]:
    who = _names([c for c in creatures if not spot_of(field, c)])
    return [say("Not placed: {who}", who=who)] if who else []


def _names(creatures: list[Creature]) -> str:
    seen = phrases.kinds(c for c in creatures if not c.hidden)
    unseen = phrases.kinds(c for c in creatures if c.hidden)
    names = [*map(phrases.kin, seen), *(f"🔒 {phrases.kin(kind)}" for kind in unseen)]
    return clip(", ".join(names), 300)


def _marked(creature: Creature) -> str:
    if creature.hidden:
        return "🔒"
    return {Life.WELL: "", Life.DEAD: "💀"}.get(creature.life, "🩸")


def _walls(field: Map) -> str:
    return phrase("walls {cells}", cells=_cells(field.walls)) if field.walls else phrase("no walls")


def _cells(boxes: Sequence[Box]) -> str:
    return clip(", ".join(box.name for box in boxes), 200)
