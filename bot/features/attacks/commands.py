"""/hit: who attacks whom with what, now or in a declared turn."""

from contextlib import suppress
from dataclasses import replace

from bot.engine import attacks, catalog, machine, naming, rights, standing
from bot.engine.catalog import LaterLines, Theme
from bot.engine.commands import DECLARED
from bot.engine.narration import check_length
from bot.engine.scene import Scene
from bot.engine.then import Open, Then
from bot.text import attacks as parsing
from bot.text import beside, phrases
from bot.text.attacks import Wanted
from bot.text.dice import formulas, notation
from bot.text.spans import Refusal, join, quoted, say
from bot.text.tokens import at_colon, fold, tidy
from bot.views import screen as screen_view
from bot.views.rights import By
from fsm import runner
from fsm.chart import Phase, Trigger
from rules import amounts, arsenal, limits
from rules.amounts import Twist
from rules.attacks import Attack, Strike
from rules.creatures import Creature, Life, Side
from rules.fight import Move, Turn
from rules.screen import Declaration


@catalog.command(
    "hit target [by who]: [name] +N damage [adv|dis] [xN]",
    "Roll an attack and its damage",
    "As in `/hit Ogre: +5 1d8+3`, on your turn. If the target has ac=, I say hit or miss and "
    "deal the damage. `/hit Ogre: sword +5 1d8+3` remembers the attack, and then `/hit Ogre: "
    "sword` is enough; `/hit: sword off` forgets it. On the line after /ready, it waits for your "
    "turn.",
    by=By.OWNER,
    listed=(Theme.TOOLS, 20),
    later_lines=LaterLines.READ,
)
def hit(scene: Scene, text: str) -> Then:
    aimed, by, typed, narration = _parts(scene, text)
    if not by and not (aimed and typed) and (asks := _ask_for_a_target(scene, aimed or typed)):
        return asks
    if not aimed:
        _keep(scene, by, typed)
        return None
    phase = runner.phase(scene.fight)
    if phase is Phase.OVER or (phase is Phase.SETUP and not scene.is_gm):
        raise Refusal("{}", standing.now(scene.fight))
    attackers = _attackers(scene, by)
    wanted = _wanted(scene, attackers[0], typed, [])
    turn = _turn_to_claim(scene, attackers)
    strike = _strike(scene, attackers, aimed, wanted, [])
    _judge([strike])
    if turn:
        machine.fire(scene, Trigger.GO, Move(turn=turn, by_gm=scene.is_gm))
        # The attack says who is acting, and is the better name for the step.
        scene.outcome.lines[:] = [line for line in scene.outcome.lines if not line.quiet]
    told = attacks.roll(scene, attackers, strike)
    if narration and scene.input.private:
        told = join([quoted(phrases.names(attackers), narration), told])
    scene.announce(told)
    scene.tell(told, live=False, kept=False)
    if scene.input.private:
        struck = scene.fight.find([strike.target]) if scene.is_gm else []
        scene.reply(join([told, *screen_view.hit_points(struck, scene.table.screen)]))
    return None


def out_of_a_declaration(scene: Scene, text: str) -> tuple[str, list[str]]:
    """What is left for /ready, with any narration that came after an attack; and the attacks."""
    own, *hits = text.split(DECLARED)
    return "\n".join([own, *filter(None, (_parts(scene, one)[3] for one in hits))]), hits


def declared(
    scene: Scene, attackers: list[Creature], hits: list[str], others: list[Declaration]
) -> tuple[Strike, ...]:
    """The attacks of one declaration, given the speaker's others."""
    strikes: list[Strike] = []
    for text in hits:
        aimed, by, typed, _ = _parts(scene, text)
        if not aimed:
            raise _say_whom()
        if by and not set(naming.named(scene, by)) <= set(attackers):
            raise Refusal("A declared attack is made by whoever the /ready is for.")
        earlier = [strike.attack for strike in strikes if strike.attack.name]
        wanted = _wanted(scene, attackers[0], typed, earlier)
        strikes.append(_strike(scene, attackers, aimed, wanted, earlier))
    _judge(strikes)
    waiting = [*strikes, *(strike for other in others for strike in other.strikes)]
    if sum(strike.blows for strike in waiting) > limits.ATTACKS_DECLARED:
        raise Refusal("You can declare at most {most} attacks ahead.", most=limits.ATTACKS_DECLARED)
    return tuple(strikes)


def could_attack(scene: Scene) -> list[list[Creature]]:
    """The speaker's who are acting; or else up; or else, with trust, anywhere in the round."""
    fight = scene.fight
    for some in (fight.current_round.open_turns, runner.turns_on_offer(fight)):
        groups = [[c for c in fight.find(turn.who) if c.standing] for turn in some]
        if own := [group for group in groups if group and rights.owns(scene, group[0])]:
            return own
    able = [[c] for c in rights.own_party(scene) if c.life is Life.WELL]
    if able and scene.table.game.settings.trust:
        return able
    if scene.is_gm:
        raise Refusal(
            "None of yours is up. Say who attacks, as in `/hit Mira by Ogre: +5 1d8+3`. {now}",
            now=standing.now(fight),
        )
    if not rights.own_party(scene):
        raise Refusal("You have no character here. /join adds one.")
    raise _not_your_turn(scene)


def _parts(scene: Scene, text: str) -> tuple[str, str, str, str]:
    """The target, the attacker if named, the attack, and any narration on the lines after it."""
    first, _, later = text.partition("\n")
    head, rest = at_colon(text)
    if tidy(first) == head and not naming.is_a_name(scene, head):
        at = parsing.where_it_starts(head)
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
    aimed, by = (head, "") if naming.is_a_name(scene, head) else parsing.target_and_attacker(head)
    return aimed, by, typed, narration.strip()


def _ask_for_a_target(scene: Scene, text: str) -> Open | None:
    """`/hit sword` lacks only that."""
    if naming.is_a_name(scene, text):
        return None
    with suppress(Refusal):
        (first, *_), *others = could_attack(scene)
        names = [fold(attack.name) for attack in attacks.offered(scene, first)]
        if not others and fold(tidy(text)) in names:
            return Open(f"aim #{first.id} {names.index(fold(tidy(text)))} 1")
    return None


def _name_and_rest(scene: Scene, text: str) -> tuple[str, str]:
    """With no colon, an attack's name starts where a creature's whole name ends."""
    if parsing.target_and_attacker(text)[1]:
        return text.strip(), ""
    names = {fold(name) for c in scene.fight.present() for name in (c.kind, c.name)}
    pieces = text.split()
    for cut in range(min(len(pieces), limits.NAME // 2), 0, -1):
        name, rest = " ".join(pieces[:cut]), " ".join(pieces[cut:])
        if fold(name.rstrip(",")) in names and not rest[:1].isdigit():
            return name, rest
    return text.strip(), ""


def _attackers(scene: Scene, by: str) -> list[Creature]:
    if by:
        named = naming.for_a_turn(scene, by)
        rights.must_control(scene, named)
        if len({c.side for c in named}) > 1:
            raise Refusal("Name one attacker, or several who act together.")
        return named
    groups = could_attack(scene)
    if len(groups) > 1:
        raise _say_who([group[0] for group in groups])
    return groups[0]


def _turn_to_claim(scene: Scene, attackers: list[Creature]) -> Turn | None:
    fight, first = scene.fight, attackers[0]
    if fight.open_turn_of(first):
        return None
    if first in runner.up(fight):
        move = Move(turn=runner.turn_for(fight, [first]), by_gm=scene.is_gm)
        if runner.allows(fight, Trigger.GO, move):
            return move.turn
    if scene.is_gm or scene.table.game.settings.trust:
        return None
    raise _not_your_turn(scene)


def _wanted(scene: Scene, attacker: Creature, typed: str, earlier: list[Attack]) -> Wanted:
    known = (*arsenal.known(scene.fight, scene.table.screen, attacker), *earlier)
    return parsing.read(typed, {fold(attack.name) for attack in known})


def _strike(
    scene: Scene, attackers: list[Creature], aimed: str, wanted: Wanted, earlier: list[Attack]
) -> Strike:
    if fallen := [c for c in attackers if c.life is not Life.WELL]:
        raise Refusal("{who} is down, and cannot attack.", who=fallen[0].name)
    target, *others = naming.anyone(scene, aimed, lambda c: c.life is not Life.DEAD)
    if others:
        raise Refusal("An attack has one target. For more, give each a /hit on a line of its own.")
    if target.life is Life.DEAD:
        raise Refusal("{who} is already dead. Name another target.", who=target.name)
    if target in attackers:
        raise Refusal("{who} is the attacker. Name the target.", who=target.name)
    if not attacks.may_aim(scene.table, scene.user, target):
        rights.must_control(scene, [target])
    attack = wanted.attack or _recall(scene, attackers[0], wanted.name, earlier)
    attack, twist = wanted.made_with(attack)
    attacks.must_have_room(scene, attackers[0], attack)
    return Strike(attack, target.id, target.name, wanted.edge, wanted.times, twist)


def _judge(strikes: list[Strike]) -> None:
    """All of a turn's attacks count as one roll, before a critical hit doubles any dice."""
    if sum(strike.blows for strike in strikes) > limits.ATTACKS_AT_ONCE:
        raise Refusal("I make at most {most} attacks at once.", most=limits.ATTACKS_AT_ONCE)
    formulas.judge(
        formula
        for strike in strikes
        for to_hit, damage in parsing.formulas_of(strike.attack, strike.edge) * strike.times
        for formula in (to_hit, amounts.twisted(damage, replace(strike.twist, critical=False)))
    )


def _recall(scene: Scene, attacker: Creature, name: str, earlier: list[Attack]) -> Attack:
    known = {
        fold(a.name): a
        for a in (*arsenal.known(scene.fight, scene.table.screen, attacker), *earlier)
    }
    meant = [attack for folded, attack in known.items() if folded.startswith(fold(name))]
    if fold(name) in known or len(meant) == 1:
        return known.get(fold(name)) or meant[0]
    if offered := [*attacks.offered(scene, attacker), *earlier]:
        raise Refusal(
            "Which attack: {names}? For a new one, give its numbers, as in "
            "`/hit Ogre: axe +5 1d8+3`.",
            names=phrases.either(list(dict.fromkeys(a.name for a in offered)), limits.ACTIONS),
        )
    raise Refusal(
        "Give the bonus and the damage, as in `/hit Ogre: +5 1d8+3`. With a name in front, as in "
        "`/hit Ogre: sword +5 1d8+3`, I remember the attack."
    )


def _keep(scene: Scene, by: str, typed: str) -> None:
    """With no target, an attack is only remembered or forgotten."""
    screen, unwanted = scene.table.screen, parsing.to_forget(typed)
    wanted = Wanted() if unwanted else parsing.read(typed)
    attack = wanted.attack
    if not unwanted and not (attack and attack.name):
        raise _say_whom()
    if wanted.edge or wanted.times > 1 or wanted.said.twist() != Twist():
        raise Refusal(
            "I remember an attack’s numbers. Give adv, x2, crit and the like each time that you "
            "make it."
        )
    owner = _whose(scene, by)
    secretly = scene.behind_the_screen and owner.side is Side.FOES
    if attack:
        attacks.must_have_room(scene, owner, attack, secretly)
        arsenal.remember(scene.fight, screen, owner, attack, secretly)
        news = say("🎯 {who}: I will remember “{attack}”.", who=owner.kind, attack=attack.name)
    else:
        known = {fold(own.name): own for own in attacks.offered(scene, owner)}
        if fold(unwanted) not in known:
            raise Refusal("{who} has no attack by that name.", who=owner.kind)
        secretly &= known[fold(unwanted)] not in arsenal.shown(scene.fight, owner)
        arsenal.forget(scene.fight, screen, owner, unwanted)
        news = say(
            "🎯 {who}: “{attack}” is forgotten.", who=owner.kind, attack=known[fold(unwanted)].name
        )
    (scene.reply if secretly else scene.tell)(news)


def _whose(scene: Scene, by: str) -> Creature:
    if by or not rights.own_party(scene):
        return _attackers(scene, by)[0]
    if len(own := rights.own_party(scene)) > 1:
        raise _say_who(own)
    return own[0]


def _say_who(candidates: list[Creature]) -> Refusal:
    return Refusal(
        "Who attacks: {names}? Say it after the target, as in `/hit Ogre by {name}: +5 1d8+3`.",
        names=phrases.either([c.name for c in candidates]),
        name=candidates[0].name,
    )


def _say_whom() -> Refusal:
    return Refusal("Give the target, the bonus and the damage, as in `/hit Ogre: +5 1d8+3`.")


def _not_your_turn(scene: Scene) -> Refusal:
    return Refusal(
        "It is not your turn. {now} A /hit on the line after /ready waits for it.",
        now=standing.now(scene.fight),
    )
