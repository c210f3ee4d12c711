"""Asking which remembered attack is made, and at whom."""

from msgspec.structs import replace

from bot.engine import catalog
from bot.engine.menus import targets as asking
from bot.engine.page import LABEL, Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Do, Intent, Open, Run, keys
from bot.features.attacks import attackers as attacking
from bot.features.attacks import commands, wording
from bot.text import phrases
from bot.text.spans import Refusal, clip, phrase, say
from bot.views import attacks as view
from rules import limits, strikes, targets, uses
from rules.actions import Area, Named, Strike
from rules.creatures import Creature, Life, Side


@catalog.page("hit")
def hit(scene: Scene, _: Subject) -> Page:
    groups, picks = attacking.on_offer(scene), []
    for group, attacks in groups:
        whose = f"{clip(group[0].name, LABEL // 2)}: " * (len(groups) > 1)
        for attack in attacks:
            # The GM may have changed it in secret since the table saw it.
            alone = Strike(attacking.recall(scene, group[0], attack.name, []), Named(()))
            lacks = [uses.lacks(scene.table.screen.stats(c), alone.attack) for c in group]
            if scene.behind_the_screen and lacks[0] and all(lacks):
                label = f"⌛ {whose}{attack.name}: {wording.lack(lacks[0])}"
                picks.append(_aim(label, group, alone))
                continue
            may_show = scene.behind_the_screen or group[0].side is Side.PARTY
            label = view.brief(attack) if may_show else attack.name
            picks.append(_aim(whose + label, group, alone))
            each = replace(alone, each=True)
            if len(group) > 1 and _count(scene, group, each) <= limits.ATTACKS_AT_ONCE:
                label = phrase("{attack}, each of them", attack=whose + attack.name)
                picks.append(_aim(label, group, each))
    return Page(say("🎯 Which attack?"), picks, 2) if picks else first_attack(scene, Subject([]))


@catalog.page("first_attack")
def first_attack(scene: Scene, subject: Subject) -> Page:
    """For an attacker who has none remembered."""
    attackers = attacking.could_attack(scene)[0]
    if not any(subject):
        enemies = _enemies(scene, attackers)
        return asking.page(scene, say("🎯 Who is attacked?"), Open("first_attack"), enemies)
    struck = subject.who or commands.aimed_at(scene, attackers, subject.text)
    question = say(
        "🎯 {who}: reply with the attack’s name, bonus and damage, as in *sword +5 1d8+3*. "
        "I will remember it.",
        who=phrases.names(struck),
    )
    return Page(question, blank=Run("hit", ": ", keys(struck)), example=phrase("sword +5 1d8+3"))


@catalog.page("aim")
def aim(scene: Scene, subject: Subject) -> Page | Intent:
    """Its subject is the attackers, and a strike that lacks its targets."""
    group, strike = subject.who, subject.action
    assert isinstance(strike, Strike)
    if subject.text:
        aimed = commands.targets_of(scene, group, subject.text)
        return Do(replace(strike, targets=aimed), keys(group))
    enemies, most = _enemies(scene, group), _most(scene, group, strike)
    picks = [Pick(c.name, _at(group, strike, [c]), timely=True) for c in enemies]
    if most > 1 and len(enemies) > 1:
        crowds = [Pick(phrase("Several…"), Open("aim_at_several", "", keys(group), strike), True)]
        if len(enemies) <= most:
            crowds.append(Pick(phrase("All of them"), _at(group, strike, enemies), timely=True))
        for kin in phrases.kinds(enemies) if strike.attack.is_an_area else ():
            if 1 < len(kin) < len(enemies) and len(kin) <= most:
                crowds.append(Pick(phrases.kin(kin), _at(group, strike, kin), timely=True))
        picks = crowds + picks
    if scene.fight.map and strike.attack.is_an_area:
        for place in reversed(scene.fight.map.places):
            there = Do(replace(strike, targets=Area(place.name)), keys(group))
            picks.insert(0, Pick(f"📍 {place.name}", there, timely=True))
    who, name = phrases.names(group), strike.attack.name or view.brief(strike.attack)
    question = say("🎯 {who}, {attack}: at whom?", who=who, attack=name)
    blank = Open("aim", "", keys(group), strike)
    return Page(question, picks, blank=blank, example=enemies[0].name, back=Open("hit"))


@catalog.page("aim_at_several")
def aim_at_several(scene: Scene, subject: Subject) -> Page:
    """A tap adds a target or drops one."""
    group, strike = subject.who, subject.action
    assert isinstance(strike, Strike)
    chosen, most = targets.find(scene.fight, strike.targets), _most(scene, group, strike)
    picks = [Pick(phrase("🎯 Roll"), Do(strike, keys(group)), True, "primary")] * bool(chosen)
    for c in _enemies(scene, group):
        after = [other for other in chosen if other is not c] if c in chosen else [*chosen, c]
        if len(after) <= most:
            again = Open("aim_at_several", "", keys(group), _aimed(strike, after))
            picks.append(Pick("☑ " * (c in chosen) + c.name, again, timely=True))
    question = say("🎯 {attack}: tap each target, then Roll.", attack=strike.attack.name)
    back = Open("aim", "", keys(group), _aimed(strike, []))
    return Page(question, picks, blank=back, example=picks[-1].label, back=back)


@catalog.page("check")
def check(scene: Scene, subject: Subject) -> Page:
    rollers = asking.answered(scene, subject) if any(subject) else asking.within_reach(scene)
    if not any(subject) and (len(rollers) != 1 or scene.is_gm):
        return asking.page(scene, say("🎲 Who rolls a save?"), Open("check"), rollers)
    question = say("🎲 {who}: which ability, and what DC?", who=phrases.names(rollers))
    return Page(question, blank=Run("check", ": ", keys(rollers)), example=phrase("wis 15"))


def _aim(label: str, group: list[Creature], strike: Strike) -> Pick:
    return Pick(label, Open("aim", "", keys(group), strike), timely=True)


def _aimed(strike: Strike, struck: list[Creature]) -> Strike:
    return replace(strike, targets=targets.of(struck))


def _at(group: list[Creature], strike: Strike, struck: list[Creature]) -> Do:
    return Do(_aimed(strike, struck), keys(group))


def _count(scene: Scene, group: list[Creature], strike: Strike) -> int:
    return len(strikes.steps(scene.fight, scene.table.screen, group, strike))


def _most(scene: Scene, group: list[Creature], strike: Strike) -> int:
    steps = strikes.steps(scene.fight, scene.table.screen, group, strike)
    takes_all = strike.attack.is_an_area or any(step.attack.takes_all for step in steps)
    return limits.TARGETS if takes_all else len(steps)


def _enemies(scene: Scene, group: list[Creature]) -> list[Creature]:
    present = scene.fight.present()
    side = group[0].side
    found = [c for c in present if c.side is not side and c.life is not Life.DEAD and c.at is None]
    if not found:
        raise Refusal("There is no one here for that.")
    return found
