"""Whom an action is aimed at, now that it is played."""

from collections.abc import Iterable

from rules.actions import Area, Named, Targets
from rules.creatures import Creature
from rules.fight import Fight
from rules.places import whereabouts
from rules.places.grid import Box


def of(creatures: Iterable[Creature]) -> Named:
    return Named(tuple(creature.key for creature in creatures))


def find(fight: Fight, targets: Targets) -> list[Creature]:
    """Those of them who are still in the fight, standing or not."""
    if isinstance(targets, Area):
        return caught(fight, targets, fight.present())
    found = map(fight.by_key, targets.keys)
    return [creature for creature in found if creature and not creature.gone]


def caught(fight: Fight, area: Area, among: list[Creature]) -> list[Creature]:
    if fight.map and isinstance(area.where, Box):
        return whereabouts.in_reach(fight.map, area.where, area.feet, among)
    if fight.map and (place := fight.map.place(str(area.where))):
        return whereabouts.in_place(fight.map, place, among)
    return []
