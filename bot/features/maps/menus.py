"""Asking who moves, and where to."""

from bot.engine import catalog
from bot.engine.menus import targets as asking
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Do, Intent, Open, Run, keys
from bot.engine.who import rights
from bot.features.maps import moves
from bot.text import phrases
from bot.text.spans import phrase, say
from rules import targets
from rules.actions import Walk
from rules.creatures import Creature
from rules.places.grid import Box
from rules.places.whereabouts import alive, box_of

_NEAREST = 6


@catalog.page("move")
def move(scene: Scene, subject: Subject) -> Page | Intent:
    field = moves.the_map(scene)
    if subject.text:
        return Run("move", subject.text)
    if not subject.who and scene.is_gm and not moves.own_who_are_up(scene):
        return anyone(scene, subject)
    going = subject.who or moves.movers(scene, "")
    rights.must_control(scene, going)
    moves.turns_to_claim(scene, going)

    def pick(label: str, walk: Walk) -> Pick:
        return Pick(label, Do(walk, keys(going)), timely=True)

    elsewhere = [p for p in field.places if any(c.place != p.name for c in going)]
    picks = [pick(place.name, Walk(place.name)) for place in elsewhere]
    who = phrases.names(going)
    if field.grid:
        question = say("👣 {who}: where to? Reply with a cell, such as C3.", who=who)
        picks += [pick(f"→ {c.name}", Walk(targets.of([c]))) for c in _enemies(scene, going[0])]
        picks.append(Pick(phrase("🗺 Show the map"), Run("map")))
    else:
        question = say("👣 {who}: where to?", who=who)
    if scene.is_gm:
        picks.append(Pick(phrase("Someone else…"), Open("move_anyone")))
    example = "C3" if field.grid else field.places[0].name
    return Page(question, picks, blank=Run("move", ": ", keys(going)), example=example)


@catalog.page("move_anyone", gm_only=True)
def anyone(scene: Scene, _: Subject) -> Page:
    everyone = asking.within_reach(scene)
    page = asking.page(scene, say("👣 Who moves?"), Open("move"), everyone, "more")
    crowds = [kin for kin in phrases.kinds(everyone) if len(kin) > 1]
    page.picks[:0] = [Pick(phrases.kin(kin), Open("move", who=keys(kin))) for kin in crowds]
    return page


def _enemies(scene: Scene, mover: Creature) -> list[Creature]:
    """The nearest few of those on the grid."""
    field = scene.fight.map
    here = box_of(field, mover) or Box(0, 0, 0, 0)
    others = (c for c in alive(scene.fight.creatures) if c.side is not mover.side)
    steps = {c: here.steps_to(box) for c in others if (box := box_of(field, c))}
    return sorted(steps, key=steps.__getitem__)[:_NEAREST]
