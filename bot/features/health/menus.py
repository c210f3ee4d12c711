"""Asking who is hurt, healed or changed, and by how much."""

import re

from bot.engine import catalog
from bot.engine.menus import targets
from bot.engine.menus.targets import answered, is_overheard
from bot.engine.page import Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Close, Intent, Open, Run, keys
from bot.engine.who import naming, rights
from bot.text import phrases
from bot.text.spans import PRIVATE_CHAT, Refusal, Text, join, phrase, say
from bot.text.tokens import SIGN
from rules.creatures import Creature, Life

AMOUNTS = (*range(1, 17), 18, 20, 25, 30)
# Each button stores whom it is for, so for more than these the number is typed.
CROWD = 30


@catalog.page("damage", stands_for="hp")
def damage(scene: Scene, subject: Subject) -> Page | Intent:
    if _has_an_amount(scene, subject.text):
        return Run("hp", subject.text)
    hurt = answered(scene, subject) if any(subject) else targets.within_reach(scene)
    if not any(subject) and (len(hurt) != 1 or scene.is_gm):
        return targets.page(scene, say("💥 Who takes damage?"), Open("damage"), hurt, "gm")
    return _amounts(say("💥 {who}: how much damage?", who=phrases.names(hurt)), "damage", "-", hurt)


@catalog.page("heal", stands_for="hp")
def heal(scene: Scene, subject: Subject) -> Page | Intent:
    if _has_an_amount(scene, subject.text):
        return Run("hp", subject.text)
    hurt = answered(scene, subject) if any(subject) else targets.within_reach(scene)
    if not any(subject) and (len(hurt) != 1 or scene.is_gm):
        everyone = targets.party_first(hurt)
        return targets.page(scene, say("💚 Who is healed?"), Open("heal"), everyone, "more")
    return _amounts(say("💚 {who}: how much healing?", who=phrases.names(hurt)), "heal", "+", hurt)


@catalog.page("offer_hp")
def offer(scene: Scene, _: Subject) -> Page | Intent:
    """Beneath the numbers that a bare /hp gives."""
    if not targets.within_reach(scene):
        return Close()
    picks = [Pick(phrase("💥 Damage"), Open("damage")), Pick(phrase("💚 Heal"), Open("heal"))]
    return Page([], picks, lasting=True)


@catalog.page("unsigned", rescues="hp")
def unsigned(scene: Scene, subject: Subject) -> Page:
    """For `/hp Ogre 7`, which does not say which way."""
    who, _, number = subject.text.rpartition(" ")
    if not number.isdecimal() or naming.is_a_name(scene, subject.text):
        raise Refusal("Say who.")
    named = answered(scene, Subject([], who)) if who else rights.own_party(scene)
    if not named or (not who and len(named) > 1):
        raise Refusal("Say who.")
    picks = [
        Pick(phrase("💥 Damage"), Run("hp", f": -{number}", keys(named))),
        Pick(phrase("💚 Heal"), Run("hp", f": +{number}", keys(named))),
        Pick(phrase("❤️ Set"), Run("hp", f": ={number}", keys(named))),
    ]
    if is_overheard(scene, named):
        question = say(
            "{who}: is that damage or healing? A foe’s hit points are set in {chat}.",
            who=phrases.names(named),
            chat=PRIVATE_CHAT,
        )
        return Page(question, picks[:2])
    question = say("Damage or healing? {who}: {n} hp.", who=phrases.names(named), n=number[:12])
    return Page(question, picks)


@catalog.page("amount")
def amount(scene: Scene, subject: Subject) -> Page | Intent:
    """Its text is the sign, and how much if that is known yet."""
    who, sign, number = keys(subject.who), subject.text[0], subject.text[1:]
    if not number:
        question = say("{who}: how many points? Dice work too.", who=phrases.names(subject.who))
        return Page(question, blank=Open("amount", sign, who), example="2d6+3", counts=True)
    return Run("hp", f": {sign}{re.sub(f'^{SIGN}', '', ', '.join(number.splitlines()))}", who)


@catalog.page("kill", gm_only=True)
def kill(scene: Scene, _: Subject) -> Page:
    alive = targets.within_reach(scene)
    lines = [say("💀 Who dies?")]
    if kin := next((kind for kind in phrases.kinds(alive) if len(kind) > 2), None):
        lines.append(say("For several, reply as in *{example}*.", example=phrases.kin(kin[:3])))
    return targets.page(scene, join(lines), Run("kill"), alive, "gm")


@catalog.page("revive", gm_only=True)
def revive(scene: Scene, _: Subject) -> Page:
    fallen = targets.party_first(targets.within_reach(scene, lambda c: c.life is not Life.WELL))
    return targets.page(scene, say("✨ Who gets back up?"), Run("revive"), fallen, "more")


@catalog.page("down", gm_only=True)
def down(scene: Scene, _: Subject) -> Page:
    alive = targets.party_first(targets.within_reach(scene))
    return targets.page(scene, say("🩸 Who is dying?"), Run("down"), alive, "more")


@catalog.page("stable", gm_only=True)
def stable(scene: Scene, _: Subject) -> Page:
    dying = targets.within_reach(scene, lambda c: c.life is Life.DYING)
    return targets.page(scene, say("🩹 Who is stable?"), Run("stable"), dying, "more")


def _amounts(question: Text, back: str, sign: str, creatures: list[Creature]) -> Page:
    blank = Open("amount", sign, who := keys(creatures))
    picks = [Pick(str(n), Run("hp", f": {sign}{n}", who)) for n in AMOUNTS]
    picks = [*picks, Pick(phrase("Other"), blank)] if len(who) <= CROWD else []
    return Page(question, picks, 7, blank, "7", counts=True, back=Open(back))


def _has_an_amount(scene: Scene, who: str) -> bool:
    return bool(re.search(rf"\s(?:{SIGN}|=)\s*\d", who)) and not naming.is_a_name(scene, who)
