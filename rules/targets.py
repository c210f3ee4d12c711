"""Whom an action is aimed at, now that it is played."""

from collections.abc import Iterable

from rules.actions import Named, Targets
from rules.creatures import Creature
from rules.fight import Fight


def of(creatures: Iterable[Creature]) -> Named:
    return Named(tuple(creature.key for creature in creatures))


def find(fight: Fight, targets: Targets) -> list[Creature]:
    """Those of them who are still in the fight, standing or not."""
    found = map(fight.by_key, targets.keys)
    return [creature for creature in found if creature and not creature.gone]
