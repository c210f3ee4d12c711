"""The dying: their timers, and under `dying=timer` or `saves` the roll that is their whole turn.

It is made as that turn is spent, in whatever way, so no one can get round it. No roll kills
anyone: at worst they are out of time, and the GM is asked.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from rules import dice, effects, health
from rules.attacks import Ability
from rules.creatures import DEATH_SAVES, Creature, Life, Side
from rules.dice import Term, Throw
from rules.effects import numbers
from rules.events import Rolled, TimerRan
from rules.fight import Event, Fight
from rules.stats import HitPoints
from rules.system import Option

GM, TIMER, SAVES = "gm", "timer", "saves"
DYING = Option("dying", (GM, TIMER, SAVES), lambda fight: True)
_DC = 10


@dataclass
class TimerSet(Rolled):
    who: Creature
    die: int
    bonus: int | None
    rounds: int


@dataclass
class DeathRoll(Rolled):
    who: Creature
    thrown: list[Throw]
    # As the roll left them.
    life: Life
    # Under `saves`: whether it was a success, and the successes and failures so far.
    passed: bool | None = None
    tally: tuple[int, int] = (0, 0)

    def concerns(self) -> list[Creature]:
        return [self.who]


@dataclass
class HurtWhileDown(Event):
    who: Creature
    tally: tuple[int, int]


@dataclass
class AtDeathsDoor(Event):
    """By the rules they would be dead."""

    who: Creature
    outright: bool = False


def is_helpless(fight: Fight, creature: Creature) -> bool:
    """Whether they have nothing to choose in their turn."""
    return creature.life is Life.DYING and creature.side is Side.PARTY and DYING.of(fight) != GM


def owes_a_roll(fight: Fight, creature: Creature) -> bool:
    """Not for the turn in which they fell."""
    fell_just_now = creature.id in fight.current_round.fell_in_turn
    return is_helpless(fight, creature) and not (fell_just_now or creature.is_out_of_time)


def start_timers(fight: Fight) -> None:
    for creature in fight.creatures if DYING.of(fight) == TIMER else ():
        lacks_one = creature.timer is None and not (creature.gone or creature.is_out_of_time)
        if lacks_one and is_helpless(fight, creature):
            die = fight.dice("death timer", creature).roll(4)
            bonus = creature.stats.saves.get(Ability.CON)
            creature.timer = max(1, die + (bonus or 0))
            fight.tell(TimerSet(creature, die, bonus, creature.timer))


def after_damage(
    fight: Fight, creature: Creature, was: Life, had: HitPoints | None, damage: int, critical: bool
) -> None:
    """`was` and `had` are from before it."""
    if DYING.of(fight) != SAVES or creature.side is Side.FOES or creature.is_out_of_time:
        return
    left_over = damage - (had.now + had.temp if had else 0)
    if left_over <= 0:
        return
    if had and left_over >= had.most:
        creature.death_saves = (creature.death_saves or (0, 0))[0], DEATH_SAVES
        fight.tell(AtDeathsDoor(creature, outright=True))
    elif was in (Life.DYING, Life.STABLE):
        creature.life = Life.DYING
        fight.tell(HurtWhileDown(creature, _count(creature, failures=1 + critical)))
        _ask_if_out_of_time(fight, creature)


def turn_begins(fight: Fight, creatures: list[Creature]) -> None:
    """A timer counts rounds, so only a creature's first turn of one runs it down."""
    for creature in creatures:
        if creature.id not in fight.current_round.spent and not is_helpless(fight, creature):
            _run_the_timer(fight, creature)


def turn_ends(fight: Fight, creatures: list[Creature]) -> None:
    """The roll comes before the timer, so a 20 on the last round is in time."""
    fell = fight.current_round.fell_in_turn
    for creature in creatures:
        if owes_a_roll(fight, creature):
            _roll(fight, creature)
            if fight.turns_spent(creature) == 1:
                _run_the_timer(fight, creature)
        if creature.id in fell:
            fell.remove(creature.id)


def round_ends(fight: Fight) -> None:
    """The round has passed for those who had no turn in it too."""
    had_one = {*fight.current_round.spent, *fight.current_round.begun}
    for creature in [c for c in fight.creatures if c.id not in had_one]:
        if owes_a_roll(fight, creature):
            _roll(fight, creature)
        _run_the_timer(fight, creature)


def _run_the_timer(fight: Fight, creature: Creature) -> None:
    if creature.life is Life.DYING and creature.timer:
        creature.timer -= 1
        if not creature.gone:
            fight.tell(TimerRan(creature, creature.timer))
    elif healed := fight.current_round.got_up.get(creature.id):
        fight.current_round.got_up[creature.id] = healed[0], healed[1] - 1


def _roll(fight: Fight, creature: Creature) -> None:
    is_a_save = DYING.of(fight) == SAVES
    applied = numbers.on_a_save(effects.borne_by(fight, [creature]), None) if is_a_save else []
    edge = numbers.edge(applied)
    formula = (Term(1, 1 + abs(edge), 20, keep=edge), *numbers.bonus(applied))
    thrown = dice.throw(formula, fight.dice("death", creature))
    natural, roll = thrown[0].value, DeathRoll(creature, thrown, Life.DYING)
    if natural == 20:
        health.revive(creature)
        if points := creature.stats.hp:
            creature.stats = replace(creature.stats, hp=replace(points, now=1))
    elif is_a_save:
        roll.passed = natural > 1 and dice.total(thrown) >= _DC
        failures = 0 if roll.passed else 1 + (natural == 1)
        roll.tally = _count(creature, successes=int(roll.passed), failures=failures)
        if roll.tally[0] == DEATH_SAVES:
            health.stabilise(creature)
    roll.life = creature.life
    fight.tell(roll)
    _ask_if_out_of_time(fight, creature)


def _count(creature: Creature, successes: int = 0, failures: int = 0) -> tuple[int, int]:
    passed, failed = creature.death_saves or (0, 0)
    creature.death_saves = min(DEATH_SAVES, passed + successes), min(DEATH_SAVES, failed + failures)
    return creature.death_saves


def _ask_if_out_of_time(fight: Fight, creature: Creature) -> None:
    if creature.is_out_of_time and not creature.gone:
        fight.tell(AtDeathsDoor(creature))
