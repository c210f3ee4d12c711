"""Attacks that a move provokes. A move has no path, so only its two ends count."""

from collections.abc import Iterator
from typing import NamedTuple

from rules import arsenal, reactions
from rules.attacks import Attack
from rules.creatures import Creature, Life
from rules.fight import Fight
from rules.places import grid
from rules.places.grid import Box
from rules.places.map import Spot
from rules.places.whereabouts import box_of
from rules.screen import Screen
from rules.stats import Reaction


class Opening(NamedTuple):
    guard: Creature
    reaction: Reaction
    attack: Attack
    mover: Creature


def openings(
    fight: Fight, screen: Screen, who: list[Creature], spots: list[Spot]
) -> Iterator[Opening]:
    """One by one, since each attack may fell its mover. Hidden foes neither make nor draw any."""
    if not fight.has_begun:
        return
    guards = [
        (guard, post)
        for guard in fight.present()
        if reactions.of(screen, guard) and guard not in who and (post := box_of(fight.map, guard))
    ]
    for mover, end in zip(who, spots, strict=True):
        if mover.hidden or not (start := box_of(fight.map, mover)) or not isinstance(end, Box):
            continue
        for guard, post in guards:
            if guard.side is mover.side or not grid.leaves(post, start, end):
                continue
            for reaction in reactions.at_hand(screen, guard) if mover.life is Life.WELL else ():
                known = arsenal.known(fight, screen, guard) if reaction.attack else []
                if attack := arsenal.named(known, reaction.name):
                    yield Opening(guard, reaction, attack, mover)
                    break
