"""The effects that an attack leaves on those who are hit, or who fail their save."""

from dataclasses import dataclass, field

from rules import effects
from rules.attacks import Ends, Rider, Save, Size
from rules.creatures import Creature, Life
from rules.effects import placing
from rules.fight import Effect, Fight, Until
from rules.screen import Screen

_EDGES = {
    Ends.TARGETS_START: Until.START,
    Ends.TARGETS_END: Until.END,
    Ends.OWN_START: Until.START,
    Ends.OWN_END: Until.END,
}


@dataclass(slots=True)
class Left:
    effects: list[Effect] = field(default_factory=list)
    # By name: those that the target is immune to, or too big for.
    immune: list[str] = field(default_factory=list)
    too_big: list[str] = field(default_factory=list)


def leave(
    fight: Fight,
    screen: Screen,
    by: Creature,
    on: Creature,
    riders: tuple[Rider, ...],
    save: Save | None,
    turns_a_round: int | None,
) -> Left:
    """`save` is the attack's own, which some riders have rolled again."""
    left, stats = Left(), screen.stats(on)
    for rider in riders if on.life is not Life.DEAD else ():
        if _plain(rider.name) in map(_plain, stats.immune_to):
            left.immune.append(rider.name)
        elif rider.up_to and (stats.size or Size.MEDIUM).exceeds(rider.up_to):
            left.too_big.append(rider.name)
        elif not on.hidden or placing.has_room_unseen(fight, screen, [on], rider):
            left.effects.append(effect := _effect(fight, by, on, rider, turns_a_round))
            again = (save.ability, save.dc) if save and rider.save_ends else None
            effect.modifiers, effect.save = rider.modifiers, rider.escape or again
            effect.caster = by.id if rider.concentration else 0
            placing.put(fight, screen, [on], effect)
    return left


def _effect(
    fight: Fight, by: Creature, on: Creature, rider: Rider, turns_a_round: int | None
) -> Effect:
    # With no attacker, time counts from the turn in which it happened.
    turn = by if by.id else next(iter(fight.actors()), None)
    if rider.rounds:
        return effects.for_rounds(fight, rider.name, rider.rounds, turn, turns_a_round)
    if rider.until:
        anchor = by if by.id and rider.until in (Ends.OWN_START, Ends.OWN_END) else on
        return effects.until_a_turn(fight, rider.name, _EDGES[rider.until], anchor, for_kin=False)
    return Effect(0, rider.name)


def _plain(condition: str) -> str:
    return condition.casefold().replace("yzed", "ysed")
