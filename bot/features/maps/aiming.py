"""A place, or a cell and a reach, as the target of an attack."""

from contextlib import suppress

from bot.chat import Kind, Post
from bot.engine import hooks
from bot.engine.scene import Scene
from bot.engine.who import naming, rights
from bot.features.maps.reading import cells
from bot.features.maps.reading.moves import exactly
from bot.text import phrases, who
from bot.text.kinds import Kinds
from bot.text.spans import Refusal, fit, join, say
from bot.text.tokens import items, tidy
from bot.views import saves
from bot.views import screen as screen_view
from rules.actions import Area, Targets
from rules.places.whereabouts import box_of
from rules.strikes import CaughtUnseen


@hooks.TARGETS.at(10)
def area(scene: Scene, text: str) -> Targets | None:
    """An exact creature's name beats a place or a cell, and those beat a prefix."""
    field, text = scene.fight.map, tidy(text)
    if not field or exactly(kinds := Kinds(scene.fight.present()), text):
        return None
    if place := cells.place_called(field, text):
        return Area(place.name)
    centre, feet = cells.with_reach(text)
    if feet is not None and not field.grid:
        raise Refusal("A reach needs a grid. Here, aim at a place, as in `/hit Yard: fireball`.")
    if field.grid and cells.are_cells(centre) and not exactly(kinds, centre):
        return Area(cells.box(centre, field.grid), feet or 0)
    if feet is not None:
        one = who.one(centre, kinds.creatures)
        if not (box := box_of(field, one)):
            raise Refusal("{who} is not on the map yet.", who=one.name)
        return Area(box, feet)
    with suppress(who.Unknown):
        naming.picks(scene, text, hidden=True)
        return None
    if place := cells.place_like(field, text):
        return Area(place.name)
    if any(cells.place_called(field, item) for item in items(text)):
        raise Refusal("Aim at one place, and give anything else a /hit of its own.")
    if field.grid and cells.are_cells(text.partition(" ")[0]):
        raise Refusal("Give one cell, a reach in feet and a colon, as in `/hit K2 10ft: fireball`.")
    return None


@hooks.AFTER_THE_CARD.add
def tell_the_gms(scene: Scene) -> None:
    """The group hears nothing of what an area did to hidden foes."""
    table = scene.table
    if not (scene.fight.map and (caught := scene.happened(CaughtUnseen))):
        return
    marks = {True: "✅", False: "❌", None: "❔"}
    rolls = [
        say("{} {} ({})", marks[saved.passed], saved.who.name, saves.roll(saved))
        for event in caught
        for saved in event.saves
    ]
    foes = list(dict.fromkeys(foe for event in caught for foe in event.who))
    head = say("🔒 *Hidden foes were in that area*")
    text = join([head, join(fit(rolls, 800), ", "), *screen_view.still_hidden(foes, table.screen)])
    text = phrases.headed(table.title, text) if table.title else text
    for gm in table.gms:
        if gm == scene.user and scene.input.private:
            scene.reply(text)
        elif rights.access(scene, gm).reads:
            scene.outcome.posts.append(Post(Kind.NEWS, text, to=gm))
