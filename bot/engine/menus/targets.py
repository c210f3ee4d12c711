"""Creatures as the picks of a menu."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Open, Run
from bot.engine.who import naming, rights
from bot.text.spans import Refusal, Text
from bot.text.tokens import tidy
from rules.creatures import Creature, Life, Side

Fits = Callable[[Creature], bool]


def is_alive(creature: Creature) -> bool:
    return creature.life is not Life.DEAD


def within_reach(scene: Scene, fits: Fits = is_alive, anyone: bool = False) -> list[Creature]:
    """Those whom the speaker may name, foes first."""
    found = [c for c in scene.fight.present() if fits(c)]
    found = found if scene.is_gm or anyone else [c for c in found if rights.owns(scene, c)]
    return sorted(found, key=lambda c: c.side is Side.PARTY)


def page(
    scene: Scene, text: Text, then: Open | Run, creatures: list[Creature], back: str = ""
) -> Page:
    """Asks who. `then` takes the answer: a tapped creature, or typed names."""
    if not creatures:
        raise Refusal("There is no one here for that.")
    picks = [Pick(c.name, replace(then, who=(c.key,))) for c in creatures]
    way_back = Open(back) if back and scene.is_gm else None
    return Page(text, picks, blank=then, example=creatures[0].name, back=way_back)


def party_first(creatures: list[Creature]) -> list[Creature]:
    return sorted(creatures, key=lambda c: c.side is Side.FOES)


def is_overheard(scene: Scene, about: list[Creature]) -> bool:
    """No page asks for a foe's numbers where others would read the answer."""
    return not scene.behind_the_screen and any(c.side is Side.FOES for c in about)


def answered(scene: Scene, subject: Subject) -> list[Creature]:
    """Those picked, or else those named. The speaker must control them."""
    if subject.who:
        rights.must_control(scene, subject.who)
        return subject.who
    return naming.named(scene, tidy(", ".join(subject.text.splitlines())).rstrip(":"), is_alive)
