"""Hit points, dying and death."""

from msgspec.structs import replace

from rules import effects
from rules.creatures import Creature, Life, Side, Wound
from rules.events import TimerRan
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
        knock_down(creature, max(0, timer) if turns == fight.turns else None)


def get_up(fight: Fight, creature: Creature) -> None:
    if creature.timer is not None:
        fight.current_round.got_up[creature.id] = fight.turns, creature.timer
    if creature.life is not Life.DEAD:
        revive(creature)


def kill(fight: Fight, creature: Creature) -> None:
    creature.life, creature.timer = Life.DEAD, None
    effects.clear(fight, creature)


def revive(creature: Creature) -> None:
    creature.life, creature.timer = Life.WELL, None


def knock_down(creature: Creature, rounds: int | None) -> None:
    creature.life, creature.timer = Life.DYING, rounds
    if hp := creature.stats.hp:
        creature.stats = replace(creature.stats, hp=HitPoints(0, hp.most))


def stabilise(creature: Creature) -> None:
    creature.life, creature.timer = Life.STABLE, None


def turn_begins(fight: Fight, creatures: list[Creature]) -> None:
    """A timer counts rounds, so only a creature's first turn of one runs it down."""
    _run_timers(fight, [c for c in creatures if c.id not in fight.current_round.spent])


def round_ends(fight: Fight) -> None:
    """The round has passed for those who had no turn in it too."""
    had_one = {*fight.current_round.spent, *fight.current_round.begun}
    _run_timers(fight, [c for c in fight.creatures if c.id not in had_one])


def _run_timers(fight: Fight, creatures: list[Creature]) -> None:
    for creature in creatures:
        if creature.life is Life.DYING and creature.timer:
            creature.timer -= 1
            if not creature.gone:
                fight.tell(TimerRan(creature, creature.timer))
        elif healed := fight.current_round.got_up.get(creature.id):
            fight.current_round.got_up[creature.id] = healed[0], healed[1] - 1


def wound(hp: HitPoints) -> Wound:
    if hp.now * 4 <= hp.most:
        return Wound.NEAR_DEATH
    if hp.now * 2 <= hp.most:
        return Wound.BLOODIED
    return Wound.HURT if hp.now < hp.most else Wound.NONE
