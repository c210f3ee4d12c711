"""Asking who is hurt, healed or changed, and by how much."""

import re

from bot.engine import catalog, naming, rights
from bot.engine.menus import targets
from bot.engine.menus.page import CLOSE, Page, Pick
from bot.engine.menus.targets import answered, is_overheard
from bot.engine.scene import Scene
from bot.text import phrases
from bot.text.spans import PRIVATE_CHAT, Refusal, Text, join, phrase, say
from bot.text.tokens import SIGN
from rules.creatures import Life

AMOUNTS = (*range(1, 17), 18, 20, 25, 30)


@catalog.page("damage")
def damage(scene: Scene, who: str) -> Page | str:
    if not who:
        everyone = targets.within_reach(scene)
        if len(everyone) == 1 and not scene.is_gm:
            return f"damage #{everyone[0].id}"
        return targets.page(scene, say("💥 Who takes damage?"), "damage", everyone, "gm")
    if _has_an_amount(scene, who):
        return f"/hp {who}"
    hurt = answered(scene, who)
    return _amounts(say("💥 {who}: how much damage?", who=phrases.names(hurt)), "damage", "-", who)


@catalog.page("heal")
def heal(scene: Scene, who: str) -> Page | str:
    if not who:
        everyone = targets.party_first(targets.within_reach(scene))
        if len(everyone) == 1 and not scene.is_gm:
            return f"heal #{everyone[0].id}"
        return targets.page(scene, say("💚 Who is healed?"), "heal", everyone, "more")
    if _has_an_amount(scene, who):
        return f"/hp {who}"
    hurt = answered(scene, who)
    return _amounts(say("💚 {who}: how much healing?", who=phrases.names(hurt)), "heal", "+", who)


@catalog.page("offer_hp")
def offer(scene: Scene, _: str) -> Page | str:
    """Beneath the numbers that a bare /hp gives."""
    if not targets.within_reach(scene):
        return CLOSE
    picks = [Pick(phrase("💥 Damage"), "damage"), Pick(phrase("💚 Heal"), "heal")]
    return Page([], picks, lasting=True)


@catalog.page("unsigned")
def unsigned(scene: Scene, text: str) -> Page:
    """For `/hp Ogre 7`, which does not say which way."""
    who, _, number = text.rpartition(" ")
    if not number.isdecimal() or naming.is_a_name(scene, text):
        raise Refusal("Say who.")
    named = answered(scene, who.rstrip(":")) if who else rights.own_party(scene)
    if not named or (not who and len(named) > 1):
        raise Refusal("Say who.")
    who = who.rstrip(":") or f"#{named[0].id}"
    picks = [
        Pick(phrase("💥 Damage"), f"amount {who} |-|{number}"),
        Pick(phrase("💚 Heal"), f"amount {who} |+|{number}"),
        Pick(phrase("❤️ Set"), f"/hp {who} ={number}"),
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
def amount(scene: Scene, text: str) -> Page | str:
    """`who`, the sign, and how much if that is known yet."""
    who, sign, number = _parts(text)
    named = answered(scene, who)
    if not number:
        question = say("{who}: how many points? Dice work too.", who=phrases.names(named))
        return Page(question, blank=f"amount {who} |{sign}|", example="2d6+3", counts=True)
    # The colon keeps "Goblin 2 -3" from ever being read as a range.
    return f"/hp {who}: {sign}{re.sub(f'^{SIGN}', '', number)}"


@catalog.page("kill", gm_only=True)
def kill(scene: Scene, _: str) -> Page:
    alive = targets.within_reach(scene)
    lines = [say("💀 Who dies?")]
    if kin := next((kind for kind in phrases.kinds(alive) if len(kind) > 2), None):
        lines.append(say("For several, reply as in *{example}*.", example=phrases.kin(kin[:3])))
    return targets.page(scene, join(lines), "/kill", alive, "gm")


@catalog.page("revive", gm_only=True)
def revive(scene: Scene, _: str) -> Page:
    fallen = targets.party_first(targets.within_reach(scene, lambda c: c.life is not Life.WELL))
    return targets.page(scene, say("✨ Who gets back up?"), "/revive", fallen, "more")


@catalog.page("down", gm_only=True)
def down(scene: Scene, _: str) -> Page:
    alive = targets.party_first(targets.within_reach(scene))
    return targets.page(scene, say("🩸 Who is dying?"), "/down", alive, "more")


@catalog.page("stable", gm_only=True)
def stable(scene: Scene, _: str) -> Page:
    dying = targets.within_reach(scene, lambda c: c.life is Life.DYING)
    return targets.page(scene, say("🩹 Who is stable?"), "/stable", dying, "more")


def _amounts(question: Text, back: str, sign: str, who: str) -> Page:
    blank = f"amount {who} |{sign}|"
    picks = [*(Pick(str(n), f"{blank}{n}") for n in AMOUNTS), Pick(phrase("Other"), blank)]
    return Page(question, picks, 7, blank, "7", counts=True, back=back)


def _parts(text: str) -> tuple[str, str, str]:
    found = re.fullmatch(r"(.*?) \|([-+])\|(.*)", text)
    assert found
    return found[1], found[2], found[3].strip()


def _has_an_amount(scene: Scene, who: str) -> bool:
    return bool(re.search(rf"\s(?:{SIGN}|=)\s*\d", who)) and not naming.is_a_name(scene, who)
