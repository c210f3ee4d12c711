"""Creatures as the picks of a menu."""

from collections.abc import Callable

from bot.engine import naming, rights
from bot.engine.menus.page import Page, Pick
from bot.engine.scene import Scene
from bot.text.spans import Refusal, Text
from bot.text.tokens import tidy
from rules.creatures import Creature, Life, Side

# Each pick of the next page stores the names again.
NAMES = 200

Fits = Callable[[Creature], bool]


def is_alive(creature: Creature) -> bool:
    return creature.life is not Life.DEAD


def within_reach(scene: Scene, fits: Fits = is_alive, anyone: bool = False) -> list[Creature]:
    """Those whom the speaker may name, foes first."""
    found = [c for c in scene.fight.present() if fits(c)]
    found = found if scene.is_gm or anyone else [c for c in found if rights.owns(scene, c)]
    return sorted(found, key=lambda c: c.side is Side.PARTY)


def page(scene: Scene, text: Text, then: str, creatures: list[Creature], back: str = "") -> Page:
    """Asks who. `then` is the step that takes the answer: a tapped creature, or typed names."""
    if not creatures:
        raise Refusal("There is no one here for that.")
    picks = [Pick(c.name, f"{then} #{c.id}") for c in creatures]
    back = back if scene.is_gm else ""
    return Page(text, picks, blank=f"{then} ", example=creatures[0].name, back=back)


def party_first(creatures: list[Creature]) -> list[Creature]:
    return sorted(creatures, key=lambda c: c.side is Side.FOES)


def is_overheard(scene: Scene, about: list[Creature]) -> bool:
    """No page asks for a foe's numbers where others would read the answer."""
    return not scene.behind_the_screen and any(c.side is Side.FOES for c in about)


def answered(scene: Scene, who: str) -> list[Creature]:
    if len(who) > NAMES:
        raise Refusal("That is too long a list. Name a range, or a whole kind.")
    return naming.named(scene, tidy(who), is_alive)
