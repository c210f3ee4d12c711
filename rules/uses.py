"""What cannot be done at will: a recharge, so many a day, legendary actions and resistances."""

from collections.abc import Callable
from enum import Enum, auto

from rules import arsenal
from rules.attacks import Attack
from rules.counters import Counter, Counters, Habit
from rules.creatures import Creature
from rules.fight import Fight
from rules.screen import Screen
from rules.stats import Stats

# The names of two counters, which a GM may also set by hand.
LEGENDARY = "legendary"
RESISTANCE = "Legendary Resistance"


class Lack(Enum):
    RECHARGE = auto()
    DAILY = auto()
    LEGENDARY = auto()


def legendary(actions: int, resistances: int) -> Counters:
    both = (
        Counter(LEGENDARY, actions, actions, Habit.REFILL),
        Counter(RESISTANCE, resistances, resistances),
    )
    return tuple(counter for counter in both if counter.now)


def lacks(stats: Stats, attack: Attack) -> Lack | None:
    if attack.recharge and stats.times_made(attack):
        return Lack.RECHARGE
    if attack.per_day and stats.times_made(attack) >= attack.per_day:
        return Lack.DAILY
    uses = _counter(stats, LEGENDARY)
    return Lack.LEGENDARY if uses and uses.now < attack.cost else None


def spend(fight: Fight, screen: Screen, creature: Creature, attack: Attack) -> None:
    stats = screen.stats(creature)
    if attack.recharge or attack.per_day:
        pools = {known.pool for known in arsenal.known(fight, screen, creature)}
        spent = {pool: times for pool, times in stats.spent.items() if pool in pools}
        spent[attack.pool] = min(stats.times_made(attack) + 1, attack.per_day or 1)
        # The turn in which it is made gives it no chance to come back.
        turn = _turn(fight, creature) if fight.open_turn_of(creature) else stats.recharged
        screen.update(creature, spent=spent, recharged=turn)
    if attack.cost:
        _take(screen, creature, LEGENDARY, attack.cost)


def recharge(
    fight: Fight, screen: Screen, creature: Creature, d6: Callable[[Creature], int]
) -> list[str]:
    """Once for each of its turns, however often it is called. Returns what has come back."""
    stats = screen.stats(creature)
    if stats.recharged == _turn(fight, creature):
        return []
    needed = {a.pool: a.recharge for a in arsenal.known(fight, screen, creature) if a.recharge}
    back = [pool for pool in stats.spent if pool in needed and d6(creature) >= needed[pool]]
    spent = {pool: times for pool, times in stats.spent.items() if pool not in back}
    screen.update(creature, spent=spent, recharged=_turn(fight, creature))
    return back


def can_resist(stats: Stats) -> bool:
    """Whether it has a Legendary Resistance left."""
    left = _counter(stats, RESISTANCE)
    return bool(left and left.now)


def resist(screen: Screen, creature: Creature) -> None:
    _take(screen, creature, RESISTANCE, 1)


def _take(screen: Screen, creature: Creature, name: str, uses: int) -> None:
    stats = screen.stats(creature)
    meant = _counter(stats, name)
    counters = (c.moved(-uses, c.now) if c is meant else c for c in stats.counters)
    screen.update(creature, counters=tuple(c for c in counters if not c.is_gone))


def _counter(stats: Stats, name: str) -> Counter | None:
    return next((c for c in stats.counters if c.name.casefold() == name.casefold()), None)


def _turn(fight: Fight, creature: Creature) -> tuple[int, int]:
    return fight.round, fight.turns_spent(creature)
