"""Asking who gets an effect, and which one ends."""

from bot.engine import catalog
from bot.engine.catalog import Asked
from bot.engine.menus import targets
from bot.engine.menus.targets import answered
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Intent, Open, Run, keys
from bot.engine.who import naming
from bot.text import phrases, terms
from bot.text.spans import Refusal, phrase, say
from rules import effects


@catalog.page("effect", asked=Asked.IF_NO_COLON)
def effect(scene: Scene, subject: Subject) -> Page | Intent:
    if ":" in subject.text.rstrip(":") and not naming.is_a_name(scene, subject.text):
        return Run("effect", subject.text)
    bearers = answered(scene, subject) if any(subject) else targets.within_reach(scene)
    if not any(subject) and (len(bearers) != 1 or scene.is_gm):
        return targets.page(scene, say("✨ Who gets the effect?"), Open("effect"), bearers, "gm")
    question = say(
        "✨ {who}: which effect, and for how many rounds? With no number, it stays until cleared.",
        who=phrases.names(bearers),
    )
    return Page(question, blank=Run("effect", ": ", keys(bearers)), example=phrase("Slowed 2"))


@catalog.page("clear")
def clear(scene: Scene, _: Subject) -> Page:
    bearers = {c.id: c for c in targets.within_reach(scene, lambda c: True)}
    picks = [
        Pick(
            f"{bearers[e.bearer].name}: {terms.name(e.name)}",
            Run("clear", f': "{e.name}"', (bearers[e.bearer].key,)),
        )
        for e in effects.borne_by(scene.fight, list(bearers.values()))
    ]
    if not picks:
        raise Refusal("There is no effect to end.")
    return Page(say("⌛ Which effect ends?"), picks, 2, back=Open("more") if scene.is_gm else None)
