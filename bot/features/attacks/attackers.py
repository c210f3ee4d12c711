"""Who attacks, whether they may just now, and what they know."""

from contextlib import suppress

from bot.engine.play import situation
from bot.engine.scene import Scene
from bot.engine.who import naming, rights
from bot.text import phrases
from bot.text.spans import Refusal
from bot.text.tokens import fold
from fsm import runner
from fsm.chart import Phase, Trigger
from rules import arsenal, limits
from rules.attacks import Attack
from rules.creatures import Creature, Life, Side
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
            now=situation.now(fight),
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


def is_any_up(scene: Scene) -> bool:
    with suppress(Refusal):
        return bool(could_attack(scene))
    return False


def who_knows(scene: Scene, typed: str) -> list[Creature]:
    """The GM need not say who attacks if only one of those up, or else of all, has that attack."""

    def knows(creature: Creature) -> bool:
        names = (fold(attack.name) for attack in known(scene, creature))
        return any(f"{fold(typed)} ".startswith(f"{n} ") or _fits(fold(typed), n) for n in names)

    able = [kin for kin in phrases.kinds(scene.fight.standing(Side.FOES)) if knows(kin[0])]
    with suppress(Refusal):
        kinds = {kin[0].kind for kin in able}
        up = could_attack(scene)
        if any(group[0].side is Side.PARTY and knows(group[0]) for group in up):
            return []
        if fitting := [group for group in up if group[0].kind in kinds]:
            return fitting[0] if len(fitting) == 1 else []
    everyone = [creature for kin in able for creature in kin]
    return everyone if len(everyone) == 1 else []


def names_of_attacks(scene: Scene) -> set[str]:
    """All that the speaker might mean, folded."""
    own = scene.fight.standing() if scene.is_gm else rights.own_party(scene)
    return {fold(a.name) for kin in phrases.kinds(own) for a in known(scene, kin[0])}


def owner(scene: Scene, by: str) -> Creature:
    """Of an attack that is only remembered or forgotten, which needs no turn."""
    if by or not (own := rights.own_party(scene)):
        return meant(scene, by)[0]
    if len(own) > 1:
        raise _say_who(own)
    return own[0]


def on_offer(scene: Scene) -> list[tuple[list[Creature], list[Attack]]]:
    """For a menu: the attacks of those who are up, and any foe's legendary actions."""
    legends = [
        (kin, costly)
        for kin in phrases.kinds(scene.fight.standing(Side.FOES) if scene.is_gm else ())
        if len(kin) == 1 and (costly := [a for a in listed(scene, kin[0]) if a.cost])
    ]
    try:
        groups = could_attack(scene)
    except Refusal:
        if not legends:
            raise
        groups = []
    up = [(group, listed(scene, group[0])) for group in groups[: limits.LIST]]
    return up + [(kin, costly) for kin, costly in legends if kin not in groups]


def must_be_fighting(scene: Scene) -> None:
    phase = runner.phase(scene.fight)
    if phase is Phase.OVER or (phase is Phase.SETUP and not scene.is_gm):
        raise Refusal("{}", situation.now(scene.fight))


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
    fitting = fitting or [attack for folded, attack in by_name.items() if _fits(typed, folded)]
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


def _fits(typed: str, name: str) -> bool:
    return name.startswith(typed) or f" {typed} " in f" {name} "


def _say_who(candidates: list[Creature]) -> Refusal:
    return Refusal(
        "Who attacks: {names}? Say it after the target, as in *by {name}*.",
        names=phrases.either([c.name for c in candidates]),
        name=candidates[0].name,
    )


def _not_your_turn(scene: Scene) -> Refusal:
    return Refusal(
        "It is not your turn. {now} A /hit on the line after /ready waits for it.",
        now=situation.now(scene.fight),
    )
