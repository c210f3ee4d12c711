"""Changing anyone's counters, and moving the foes' along with the turns."""

from rules import counters, uses
from rules.creatures import Side
from rules.fight import Fight
from rules.refusals import Refused, Why
from rules.screen import Screen


def follow_the_turns(fight: Fight, screen: Screen) -> None:
    """A turn moves the party's counters itself, but cannot reach a foe's."""
    edges, fight.edges = fight.edges, []
    for tick, creatures in edges if screen.foes else ():
        for creature in creatures:
            if (held := screen.foes.get(creature.id)) and held.own.counters:
                screen.update(creature, counters=tick(held.own.counters))


def check_room(fight: Fight, screen: Screen, side: Side) -> None:
    """The hidden count too, so that revealing them is never refused."""
    foes = (held.own for held in screen.foes.values())
    party = (creature.stats for creature in fight.creatures)
    each = [stats.counters for stats in (party if side is Side.PARTY else foes)]
    if max(map(len, each), default=0) > counters.A_CREATURE:
        raise Refused(Why.TOO_MANY_COUNTERS)
    # Those that come with a stat block take no room, or a host of dragons could not enter.
    typed = [c for held in each for c in held if c.name not in (uses.LEGENDARY, uses.RESISTANCE)]
    if len(typed) > counters.A_SIDE:
        raise Refused(Why.TOO_MANY_COUNTERS_IN_ALL)
