"""Asking who strikes first, and whether the fight ends."""

from bot.engine import catalog
from bot.engine.menus.page import Page, Pick
from bot.engine.scene import Scene
from bot.text.spans import phrase, say
from fsm import runner
from fsm.chart import Phase


@catalog.page("surprise", gm_only=True)
def surprise(scene: Scene, _: str) -> Page | str:
    if runner.phase(scene.fight) is not Phase.SETUP:
        return "/surprise"
    picks = [
        Pick(phrase("The party"), "/surprise party", timely=True),
        Pick(phrase("The foes"), "/surprise foes", timely=True),
        Pick(phrase("No one"), "/surprise off", timely=True),
    ]
    return Page(say("❗ Who strikes first, by surprise?"), picks, back="more")


@catalog.page("end", gm_only=True)
def end(scene: Scene, _: str) -> Page:
    picks = [
        Pick(phrase("Yes, end the fight"), "/end yes", timely=True, style="danger"),
        Pick(phrase("No, play on"), "/end no"),
    ]
    return Page(say("🏁 *End the fight?*"), picks, 2)
