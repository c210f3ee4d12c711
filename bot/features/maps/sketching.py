"""From a fight to its sketch. Hidden foes are in it only if they are handed in, for the GM."""

from collections.abc import Sequence

from bot.engine.cards import card_layout
from bot.features.maps.sketch import Legend, Patch, Sketch, Token
from bot.text import phrases
from bot.text.spans import NC_, phrase
from rules import health
from rules.creatures import Creature, Life, Wound
from rules.fight import Fight
from rules.places.whereabouts import alive, box_of


def of(fight: Fight, up: Sequence[Creature] = (), hidden: Sequence[Creature] = ()) -> Sketch:
    field, acting = fight.map, set(up)
    assert field and field.grid
    everyone = [*fight.present(), *hidden]
    tokens = tuple(
        Token(
            c.kind,
            c.side,
            box,
            c.number,
            _wound(c),
            up=c in acting,
            down=c.life is not Life.WELL,
            hidden=c.hidden,
            came_from=trail.start if trail and trail.start != box.corner else None,
        )
        for c in everyone
        if (box := box_of(field, c))
        for trail in [fight.trails.get(c.id)]
    )
    waiting = phrases.names([c for c in alive(everyone) if not box_of(field, c)], 8)
    legend = Legend(
        phrase("turn shown"),
        phrase(NC_("a map’s legend", "hurt")),
        phrase(NC_("a map’s legend", "down")),
        phrase(NC_("a map’s legend", "hidden")),
        phrase("… and others"),
    )
    areas = tuple(Patch(place.name, place.boxes) for place in field.places)
    footnote = phrase("Not placed: {who}", who=waiting) if waiting else ""
    return Sketch(field.grid, legend, tokens, areas, field.walls, footnote, _moment(fight, up))


def _moment(fight: Fight, up: Sequence[Creature]) -> str:
    if not up:
        return ""
    label, who = card_layout.label(fight).capitalize(), phrases.names(up, 3)
    return phrase("{round}, as of the turn of {who}", round=label, who=who)


def _wound(creature: Creature) -> Wound:
    """As the card shows it: by the party's hit points, by a running total, or by a foe's looks."""
    if hp := creature.stats.hp:
        return health.wound(hp)
    return creature.wound or (Wound.HURT if creature.stats.damage else Wound.NONE)
