"""Asking who gets an effect, and which one ends."""

from bot.engine import catalog, naming
from bot.engine.menus import targets
from bot.engine.menus.page import Page, Pick
from bot.engine.menus.targets import answered
from bot.engine.scene import Scene
from bot.text import phrases
from bot.text.spans import Refusal, phrase, say
from rules import effects


@catalog.page("effect")
def effect(scene: Scene, who: str) -> Page | str:
    if not who:
        everyone = targets.within_reach(scene)
        if len(everyone) != 1 or scene.is_gm:
            return targets.page(scene, say("✨ Who gets the effect?"), "effect", everyone, "gm")
        who = f"#{everyone[0].id}"
    else:
        everyone = []
    if ":" in who.rstrip(":") and not naming.is_a_name(scene, who):
        return f"/effect {who}"
    who = who.rstrip(":")
    question = say(
        "✨ {who}: which effect, and for how many rounds? With no number, it stays until cleared.",
        who=phrases.names(everyone or answered(scene, who)),
    )
    return Page(question, blank=f"/effect {who}: ", example=phrase("Slowed 2"))


@catalog.page("clear")
def clear(scene: Scene, _: str) -> Page:
    bearers = {c.id: c for c in targets.within_reach(scene, lambda c: True)}
    picks = [
        Pick(f"{bearers[e.bearer].name}: {e.name}", f'/clear #{e.bearer}: "{e.name}"')
        for e in effects.borne_by(scene.fight, list(bearers.values()))
    ]
    if not picks:
        raise Refusal("There is no effect to end.")
    return Page(say("⌛ Which effect ends?"), picks, 2, back="more" * scene.is_gm)
