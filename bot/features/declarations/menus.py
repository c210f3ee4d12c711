"""Asking the GM which foes are to run themselves."""

from bot.engine import catalog
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Open, Run, keys
from bot.features.declarations import orders
from bot.text import phrases
from bot.text.spans import Refusal, phrase, say
from rules import arsenal
from rules.creatures import Side


@catalog.page("orders", gm_only=True)
def foes(scene: Scene, _: Subject) -> Page:
    """In the group it offers every foe, since who has an attack may be a secret."""
    fight, table, picks = scene.fight, scene.table, []
    for kin in phrases.kinds(fight.standing(Side.FOES)):
        name, given = phrases.kin(kin), orders.of(table, kin[0])
        if any(scene.input.private or not order.private for _, order in given):
            label = phrase("✋ Take back {who}", who=name)
            picks.append(Pick(label, Run("ready", "", keys(kin), "always off ")))
        elif not scene.input.private or arsenal.known(fight, table.screen, kin[0]):
            picks.append(Pick(f"📋 {name}", Run("ready", "", keys(kin), "always ")))
    if not picks:
        raise Refusal(orders.NO_ATTACK)
    question = say("📋 Who is to attack by themselves, every round, at whoever the dice pick?")
    return Page(question, picks, 2, back=Open("more"))
