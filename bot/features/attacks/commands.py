"""/hit: who attacks whom with what, now or in a declared turn. And /check, which only rolls."""

import re
from contextlib import suppress

from msgspec.structs import replace

from bot.engine import actions, catalog, hooks
from bot.engine.actions import Plan
from bot.engine.catalog import LaterLines, Theme, Where
from bot.engine.input.secrets import is_the_party, numbers_in
from bot.engine.scene import Scene
from bot.engine.then import Open, Then, keys
from bot.engine.who import naming
from bot.features.attacks import alternatives, playing, reading, wording
from bot.features.attacks import attackers as attacking
from bot.features.attacks.reading import Wanted
from bot.text import beside
from bot.text.dice import notation
from bot.text.keywords import Word
from bot.text.narration import check_length
from bot.text.spans import N_, Refusal, say
from bot.text.tokens import at_colon, fold, tidy
from bot.text.vocabulary import means, pattern
from bot.views.rights import By
from rules import arsenal, limits, saves, strikes, targets
from rules.actions import Named, Strike, Targets
from rules.attacks import Attack
from rules.creatures import Creature, Life, Side


def _secrets(scene: Scene, text: str) -> set[str]:
    """The numbers of a foe's attack that is only remembered. Those that are rolled are public."""
    head, typed = at_colon(text)
    aimed, by = reading.target_and_attacker(head)
    return set() if aimed or is_the_party(scene, by) else numbers_in(typed)


@catalog.command(
    "hit targets [by who]: [name] [+N] [dex 15] damage [half] [then effect]",
    "Roll an attack or a spell",
    "As in `/hit Ogre: +5 1d8+3` or `/hit Kobold 1-5: dex 15 8d6 fire half`, on your turn. Given "
    "ac= or saves, I settle it and deal the damage. Add adv, dis or x2. `/hit Ogre: sword +5 "
    "1d8+3` remembers it, and then `/hit Ogre: sword` is enough; `/hit: sword off` forgets it. "
    "On the line after /ready, it waits for your turn.",
    by=By.OWNER,
    listed=(Theme.COMBAT, 20),
    later_lines=LaterLines.READ,
    secrets=_secrets,
    aliases=("attack",),
    for_a_habit=N_(
        "Here an attack is `/hit Ogre: +5 1d8+3`, and a spell `/hit Ogre: dex 15 8d6 fire half`. "
        "For what only lasts, `/effect Mira: Bless`."
    ),
)
def hit(scene: Scene, text: str) -> Then:
    aimed, by, typed, narration = _parts(scene, text)
    if not by and not (aimed and typed) and (asks := _ask_for_a_target(scene, aimed or typed)):
        return asks
    if not aimed:
        _keep(scene, by, typed)
        return None
    attacking.must_be_fighting(scene)
    attackers = _attackers(scene, by, typed)
    attacking.turn_to_claim(scene, attackers)
    playing.do(scene, attackers, _strike(scene, attackers, aimed, typed, []), narration)
    return None


@catalog.command(
    "check who: ability DC [adv|dis]",
    "Roll saves and say who passed",
    "As in `/check Goblin 1-6: wis 15`, for morale or a trap. It changes nothing.",
    by=By.OWNER,
    where=Where.IN_A_FIGHT,
    listed=(Theme.COMBAT, 25),
)
def check(scene: Scene, text: str) -> None:
    wanted, fight, screen = reading.check(text), scene.fight, scene.table.screen
    rollers = _rollers(scene, wanted.who)
    playing.must_be_few(rollers)
    rolls = [
        saves.roll(
            fight, screen, c, wanted.ability, wanted.dc, wanted.edge, wanted.magic, purpose="check"
        )
        for c in rollers
    ]
    scene.outcome.work += playing.A_TARGET * len(rolls)
    scene.announce(told := wording.check(rolls, wanted.note))
    scene.tell(told, live=False, kept=False)


def _rollers(scene: Scene, who: str) -> list[Creature]:
    everyone = [c for c in scene.fight.standing() if c.at is None]
    if everyone and scene.is_gm and means(who, Word.ALL) and not naming.is_a_name(scene, who):
        return everyone
    return naming.living(naming.mine(scene, who, "/check {}: wis 15", _is_alive))


def targets_of(scene: Scene, attackers: list[Creature], text: str) -> Targets:
    for read in (alternatives.read, *hooks.TARGETS):
        if found := read(scene, text):
            return found
    return targets.of(aimed_at(scene, attackers, text))


def aimed_at(scene: Scene, attackers: list[Creature], text: str) -> list[Creature]:
    """`party` or a range leaves out whoever attacks, and a lair. Their own name does not."""
    named = naming.anyone(scene, text, _is_alive)
    spared = {attackers[0], *(c for c in named if c.at is not None)}
    if len(named) > 1 and spared.intersection(named):
        alone = [pick.creatures[0] for pick in naming.picks(scene, text) if not pick.creatures[1:]]
        return [c for c in named if c not in spared or c in alone]
    return named


def _attackers(scene: Scene, by: str, typed: str) -> list[Creature]:
    if by or not (scene.is_gm and typed):
        return attacking.meant(scene, by)
    if reading.where_it_starts(typed) is None:
        return attacking.who_knows(scene, tidy(typed)) or attacking.meant(scene, by)
    # The GM's numbers, with none of theirs up, are a trap's.
    return attacking.meant(scene, by) if attacking.is_any_up(scene) else [strikes.no_one()]


def _plan(scene: Scene, text: str, plan: Plan) -> tuple[Strike, str]:
    aimed, by, typed, narration = _parts(scene, text)
    if not aimed:
        raise _say_whom()
    if by and not set(naming.named(scene, by)) <= set(plan.actors):
        raise Refusal("A declared attack is made by whoever the /ready is for.")
    earlier = [action for action in plan.earlier if isinstance(action, Strike)]
    named = [strike.attack for strike in earlier if strike.attack.name]
    strike = _strike(scene, plan.actors, aimed, typed, named)
    playing.check(scene, plan.actors, strike)
    playing.check_ahead(scene, plan.actors, strike)
    playing.judge(scene, plan.actors[: limits.ATTACKS_AT_ONCE], [*earlier, strike])
    waiting = [strike, *earlier, *(action for action in plan.others if isinstance(action, Strike))]
    if sum(s.times * (1 + len(s.attack.further)) for s in waiting) > limits.ATTACKS_DECLARED:
        raise Refusal("You can declare at most {most} attacks ahead.", most=limits.ATTACKS_DECLARED)
    return replace(
        strike, recalled=strike.attack in attacking.known(scene, plan.actors[0])
    ), narration


actions.declare(Strike, actions.Kind("hit", _plan, playing.do, playing.obstacle, playing.play))


def _parts(scene: Scene, text: str) -> tuple[str, str, str, str]:
    """The target, the attacker if named, the attack, and any narration on the lines after it."""
    first, _, later = text.partition("\n")
    head, rest = at_colon(text)
    if tidy(first) == head and not naming.is_a_name(scene, head):
        # On a grid, D4 is first of all a cell.
        at = reading.where_it_starts(f"_{head[1:]}" if _may_be_a_cell(scene, head) else head)
        head, typed = _name_and_rest(scene, head[:at])
        typed = f"{typed} {tidy(first)[at:]}" if at is not None else typed
        rest = f"{typed}\n{later}" if typed else rest
    typed, _, narration = rest.partition("\n")
    if typed and beside.is_only_these(next_line := narration.partition("\n")[0]):
        raise beside.doubt(next_line)
    if piece := notation.stray(narration):
        raise Refusal(
            "Is “{piece}” another attack? Each needs a /hit of its own. If not, put it in quotes.",
            piece=piece[:30],
        )
    check_length(narration)
    aimed, by = (head, "") if naming.is_a_name(scene, head) else reading.target_and_attacker(head)
    return aimed, by, typed, narration.strip()


def _may_be_a_cell(scene: Scene, text: str) -> bool:
    return bool(
        scene.fight.map and scene.fight.map.grid and text[:1].isalpha() and text[1:2].isdigit()
    )


def _ask_for_a_target(scene: Scene, text: str) -> Open | None:
    """`/hit sword` lacks only that."""
    if naming.is_a_name(scene, text):
        return None
    with suppress(Refusal):
        group, *others = attacking.could_attack(scene)
        for attack in attacking.listed(scene, group[0]) if not others else ():
            if fold(attack.name) == fold(tidy(text)):
                latest = attacking.recall(scene, group[0], attack.name, [])
                return Open("aim", "", keys(group), Strike(latest, Named(())))
    return None


def _name_and_rest(scene: Scene, text: str) -> tuple[str, str]:
    """With no colon, an attack's name starts where a creature's whole name ends.

    After a range or a list, it must be the whole name of a remembered attack.
    """
    if reading.target_and_attacker(text)[1]:
        return text.strip(), ""
    names = {fold(name) for c in scene.fight.present() for name in (c.kind, c.name)}
    names |= {fold(place.name) for place in scene.fight.map.places} if scene.fight.map else set()
    pieces = text.split()
    for cut in range(min(len(pieces), limits.NAME // 2), 0, -1):
        name, rest = " ".join(pieces[:cut]), " ".join(pieces[cut:])
        if fold(name.rstrip(",")) in names and not rest[:1].isdigit():
            if link := re.match(rf"{pattern(Word.OR)} ", rest, re.I):
                other, rest = _name_and_rest(scene, rest[link.end() :])
                return f"{name} {link[0]}{other}", rest
            return name, rest
    if anyone := re.match(rf"{pattern(Word.ANY)} ", text, re.I):
        kind, rest = _name_and_rest(scene, after := text[anyone.end() :])
        return (
            (anyone[0] + kind, rest) if fold(kind) in names else (anyone[0].strip(), after.strip())
        )
    attacks = attacking.names_of_attacks(scene) if pieces[1:] else set()
    for cut in range(max(1, len(pieces) - limits.NAME // 2), len(pieces)):
        if fold(rest := " ".join(pieces[cut:])) in attacks:
            return " ".join(pieces[:cut]), rest
    return text.strip(), ""


def _strike(
    scene: Scene, attackers: list[Creature], aimed: str, typed: str, earlier: list[Attack]
) -> Strike:
    known = (*attacking.known(scene, attackers[0]), *earlier)
    wanted = reading.read(typed, {fold(attack.name) for attack in known})
    struck = targets_of(scene, attackers, aimed)
    attack = wanted.attack or attacking.recall(scene, attackers[0], wanted.name, earlier)
    return wanted.strike(attack, struck)


def _keep(scene: Scene, by: str, typed: str) -> None:
    """With no target, an attack is only remembered or forgotten."""
    fight, screen, unwanted = scene.fight, scene.table.screen, reading.to_forget(typed)
    wanted = Wanted() if unwanted else reading.read(typed)
    attack = wanted.attack
    if not unwanted and not (attack and attack.name):
        raise _say_whom()
    if attack and (strike := wanted.strike(attack, Named(()))) != Strike(strike.attack, Named(())):
        raise Refusal(
            "I remember an attack’s numbers. Give adv, x2, crit and the like each time that you "
            "make it."
        )
    owner = attacking.owner(scene, by)
    secretly = scene.behind_the_screen and owner.side is Side.FOES
    if attack:
        attacking.must_have_room(scene, owner, strike.attack, secretly)
        arsenal.remember(fight, screen, owner, strike.attack, secretly)
        news = say("🎯 {who}: I will remember “{attack}”.", who=owner.kind, attack=attack.name)
    else:
        listed = {fold(own.name): own.name for own in attacking.listed(scene, owner)}
        if not (name := listed.get(fold(unwanted))):
            raise Refusal("{who} has no attack by that name.", who=owner.kind)
        secretly &= not arsenal.named(arsenal.shown(fight, owner), name)
        arsenal.forget(fight, screen, owner, name)
        news = say("🎯 {who}: “{attack}” is forgotten.", who=owner.kind, attack=name)
    if secretly:
        scene.reply(news)
    else:
        scene.tell(news)


def _is_alive(creature: Creature) -> bool:
    return creature.life is not Life.DEAD


def _say_whom() -> Refusal:
    return Refusal("Give the target, the bonus and the damage, as in `/hit Ogre: +5 1d8+3`.")
