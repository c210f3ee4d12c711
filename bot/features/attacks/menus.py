"""Asking which remembered attack is made, and at whom."""

from bot.engine import attacks, catalog, naming
from bot.engine.menus import targets
from bot.engine.menus.page import LABEL, Page, Pick
from bot.engine.scene import Scene
from bot.features.attacks import commands
from bot.text import phrases
from bot.text.spans import Refusal, clip, phrase, say
from bot.views import attacks as view
from rules import limits
from rules.creatures import Life


@catalog.page("hit")
def hit(scene: Scene, _: str) -> Page:
    groups, picks = commands.could_attack(scene), []
    for group in groups[: limits.LIST]:
        first, crowd = group[0], min(len(group), limits.ATTACKS_AT_ONCE)
        whose = f"{clip(first.name, LABEL // 2)}: " * (len(groups) > 1)
        for place, attack in enumerate(attacks.offered(scene, first)):
            action = f"aim #{first.id} {place}"
            picks.append(Pick(whose + view.brief(attack), f"{action} 1", timely=True))
            if crowd > 1:
                picks.append(
                    Pick(f"{whose}{attack.name} ×{crowd}", f"{action} {crowd}", timely=True)
                )
    return Page(say("🎯 Which attack?"), picks, 2) if picks else first_attack(scene, "")


@catalog.page("first_attack")
def first_attack(scene: Scene, target: str) -> Page:
    """For an attacker who has none remembered."""
    groups = commands.could_attack(scene)
    if not groups:
        raise Refusal("There is no one here for that.")
    if not target:
        side = groups[0][0].side
        enemies = targets.within_reach(
            scene, lambda c: c.side is not side and c.life is not Life.DEAD, anyone=True
        )
        return targets.page(scene, say("🎯 Who is attacked?"), "first_attack", enemies)
    struck = naming.picks(scene, target)[0].creatures
    question = say(
        "🎯 {who}: reply with the attack’s name, bonus and damage, as in *sword +5 1d8+3*. "
        "I will remember it.",
        who=phrases.names(struck),
    )
    return Page(question, blank=f"/hit {target}: ", example=phrase("sword +5 1d8+3"))


@catalog.page("aim")
def aim(scene: Scene, subject: str) -> Page:
    """The subject is the attacker, which of their attacks it is, and how many are made."""
    who, place, times = subject.split()
    groups = commands.could_attack(scene)
    group = next((group for group in groups if f"#{group[0].id}" == who), None)
    known = attacks.offered(scene, group[0])[int(place) :] if group else []
    if not group or not known:
        raise Refusal("There is no one here for that.")
    enemies = targets.within_reach(
        scene, lambda c: c.side is not group[0].side and c.life is not Life.DEAD, anyone=True
    )
    if not enemies:
        raise Refusal("There is no one here for that.")
    rest = f" by {who}" * (len(groups) > 1) + f': "{known[0].name}" x{times}'
    picks = [Pick(c.name, f"/hit #{c.id}{rest}", timely=True) for c in enemies]
    question = say("🎯 {who}, {attack}: at whom?", who=phrases.names(group), attack=known[0].name)
    return Page(question, picks, back="hit")
