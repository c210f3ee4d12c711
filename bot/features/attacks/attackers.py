"""Who attacks, whether they may just now, and what they know."""

from bot.engine import naming, rights, standing
from bot.engine.scene import Scene
from bot.text import phrases
from bot.text.spans import Refusal
from bot.text.tokens import fold
from fsm import runner
from fsm.chart import Phase, Trigger
from rules import arsenal, limits
from rules.attacks import Attack
from rules.creatures import Creature, Life
from rules.fight import Move, Turn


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


def meant(scene: Scene, by: str) -> list[Creature]:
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


def owner(scene: Scene, by: str) -> Creature:
    """Of an attack that is only remembered or forgotten, which needs no turn."""
    if by or not (own := rights.own_party(scene)):
        return meant(scene, by)[0]
    if len(own) > 1:
        raise _say_who(own)
    return own[0]


def must_be_fighting(scene: Scene) -> None:
    phase = runner.phase(scene.fight)
    if phase is Phase.OVER or (phase is Phase.SETUP and not scene.is_gm):
        raise Refusal("{}", standing.now(scene.fight))


def turn_to_claim(scene: Scene, attackers: list[Creature]) -> Turn | None:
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


def known(scene: Scene, creature: Creature) -> list[Attack]:
    return arsenal.known(scene.fight, scene.table.screen, creature)


def listed(scene: Scene, creature: Creature) -> list[Attack]:
    """Those that may be named where the speaker is."""
    return (
        known(scene, creature) if scene.behind_the_screen else arsenal.shown(scene.fight, creature)
    )


def recall(scene: Scene, attacker: Creature, name: str, earlier: list[Attack]) -> Attack:
    """By its name, the start of it, or one of its words: `breath` for Fire Breath."""
    by_name, typed = {fold(a.name): a for a in (*known(scene, attacker), *earlier)}, fold(name)
    if typed in by_name:
        return by_name[typed]
    fitting = [attack for folded, attack in by_name.items() if folded.startswith(typed)]
    fitting = fitting or [a for folded, a in by_name.items() if f" {typed} " in f" {folded} "]
    if len(fitting) == 1:
        return fitting[0]
    if names := list(dict.fromkeys(a.name for a in (*listed(scene, attacker), *earlier))):
        raise Refusal(
            "Which attack: {names}? For a new one, give its numbers, as in "
            "`/hit Ogre: axe +5 1d8+3`.",
            names=phrases.either(names, limits.ACTIONS),
        )
    raise Refusal(
        "Give the bonus and the damage, as in `/hit Ogre: +5 1d8+3`. With a name in front, as in "
        "`/hit Ogre: sword +5 1d8+3`, I remember the attack."
    )


def must_have_room(
    scene: Scene, creature: Creature, attack: Attack, secretly: bool = False
) -> None:
    if attack.name and not arsenal.has_room(
        scene.fight, scene.table.screen, creature, attack, secretly
    ):
        raise Refusal(
            "I remember at most {each} attacks for anyone, and {all} in all. "
            "`/hit: sword off` forgets one.",
            each=limits.ACTIONS,
            all=limits.SECRET_ATTACKS if secretly else limits.ATTACKS_IN_ALL,
        )


def _say_who(candidates: list[Creature]) -> Refusal:
    return Refusal(
        "Who attacks: {names}? Say it after the target, as in `/hit Ogre by {name}: +5 1d8+3`.",
        names=phrases.either([c.name for c in candidates]),
        name=candidates[0].name,
    )


def _not_your_turn(scene: Scene) -> Refusal:
    return Refusal(
        "It is not your turn. {now} A /hit on the line after /ready waits for it.",
        now=standing.now(scene.fight),
    )
