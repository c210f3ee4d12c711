"""Hit points, dying and death."""

from msgspec.structs import replace

from rules import effects
from rules.creatures import Creature, Life, Side, Wound
from rules.fight import Fight
from rules.stats import HitPoints


def feel(fight: Fight, creature: Creature, hp: HitPoints) -> None:
    """At 0 a foe dies and one of the party is down; above it, the downed get up."""
    if creature.side is Side.FOES:
        creature.wound = wound(hp)
        if hp.now == 0:
            kill(fight, creature)
    elif hp.now > 0:
        get_up(fight, creature)
    elif creature.life in (Life.WELL, Life.STABLE):
        # Up and down again within one turn is no way out of a timer.
        turns, timer = fight.current_round.got_up.pop(creature.id, (-1, 0))
        knock_down(fight, creature, max(0, timer) if turns == fight.turns else None)


def get_up(fight: Fight, creature: Creature) -> None:
    if creature.timer is not None:
        fight.current_round.got_up[creature.id] = fight.turns, creature.timer
    if creature.life is not Life.DEAD:
        revive(creature)


def kill(fight: Fight, creature: Creature) -> None:
    creature.life, creature.timer, creature.death_saves = Life.DEAD, None, None
    effects.clear(fight, creature)


def revive(creature: Creature) -> None:
    creature.life, creature.timer, creature.death_saves = Life.WELL, None, None


def knock_down(fight: Fight, creature: Creature, rounds: int | None) -> None:
    fell = fight.current_round.fell_in_turn
    if creature.life is Life.WELL and fight.open_turn_of(creature) and creature.id not in fell:
        fell.append(creature.id)
    creature.life, creature.timer, creature.death_saves = Life.DYING, rounds, None
    if hp := creature.stats.hp:
        creature.stats = replace(creature.stats, hp=HitPoints(0, hp.most))


def stabilise(creature: Creature) -> None:
    creature.life, creature.timer, creature.death_saves = Life.STABLE, None, None


def wound(hp: HitPoints) -> Wound:
    if hp.now * 4 <= hp.most:
        return Wound.NEAR_DEATH
    if hp.now * 2 <= hp.most:
        return Wound.BLOODIED
    return Wound.HURT if hp.now < hp.most else Wound.NONE
