"""Asking who strikes first, and whether the fight ends."""

from bot.engine import catalog
from bot.engine.catalog import Asked
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Intent, Open, Run
from bot.text.spans import phrase, say
from fsm import runner
from fsm.chart import Phase


@catalog.page("surprise", gm_only=True)
def surprise(scene: Scene, _: Subject) -> Page | Intent:
    if runner.phase(scene.fight) is not Phase.SETUP:
        return Run("surprise")
    picks = [
        Pick(phrase("The party"), Run("surprise", "party"), timely=True),
        Pick(phrase("The foes"), Run("surprise", "foes"), timely=True),
        Pick(phrase("No one"), Run("surprise", "off"), timely=True),
    ]
    return Page(say("❗ Who strikes first, by surprise?"), picks, back=Open("more"))


@catalog.page("begin", gm_only=True, asked=Asked.NEVER)
def begin(scene: Scene, _: Subject) -> Page:
    return begin_anyway()


def begin_anyway() -> Page:
    why = say("I see no foes. Add one, as in `/foe Ogre`, or say `/begin yes`.")
    return Page(why, [Pick(phrase("⚔️ Begin with no foes"), Run("begin", "yes"))])


@catalog.page("end", gm_only=True, asked=Asked.NEVER)
def end(scene: Scene, _: Subject) -> Page:
    picks = [
        Pick(phrase("Yes, end the fight"), Run("end", "yes"), timely=True, style="danger"),
        Pick(phrase("No, play on"), Run("end", "no")),
    ]
    return Page(say("🏁 *End the fight?*"), picks, 2)
