"""Whom an action is aimed at, now that it is played."""

from collections.abc import Iterable

from rules.actions import Area, FirstStanding, Named, Targets
from rules.creatures import Creature, Life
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


def candidates(fight: Fight, aim: FirstStanding, attacker: Creature) -> list[Creature]:
    """All who may come to be struck. One who is away is out of harm's way, unless they fight on."""
    named = [c for c in find(fight, aim) if c.life is Life.WELL]
    return list(dict.fromkeys([*named, *_at_random(fight, aim, attacker)]))


def choose(
    fight: Fight, aim: FirstStanding, by: Creature, among: list[Creature]
) -> Creature | None:
    """For one attack, among those who still stand."""
    if named := [c for c in find(fight, aim) if c in among]:
        return named[0]
    allowed = set(among)
    near = whereabouts.nearest(fight, by, [c for c in _at_random(fight, aim, by) if c in allowed])
    # By their keys, so that no order of arriving changes whom a die means.
    near.sort(key=lambda c: c.key)
    return near[fight.dice("target", by).roll(len(near)) - 1] if near else None


def _at_random(fight: Fight, aim: FirstStanding, attacker: Creature) -> list[Creature]:
    able = (
        [c for c in fight.standing() if c.life is Life.WELL and c.at is None] if aim.or_any else []
    )
    if aim.among:
        return [c for c in able if c.key in aim.among and c is not attacker]
    return [c for c in able if c.side is not attacker.side]


def caught(fight: Fight, area: Area, among: list[Creature]) -> list[Creature]:
    if fight.map and isinstance(area.where, Box):
        return whereabouts.in_reach(fight.map, area.where, area.feet, among)
    if fight.map and (place := fight.map.place(str(area.where))):
        return whereabouts.in_place(fight.map, place, among)
    return []
