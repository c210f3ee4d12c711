"""Legendary Resistance. Play does not wait for it, so it makes a failure a success afterwards."""

from typing import NamedTuple
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from rules import damage, effects, harm, health, limits, uses
from rules.creatures import Creature, Life
from rules.damage import Damage
from rules.effects import concentration
from rules.failures import Failure
from rules.fight import Effect, Fight
from rules.screen import Screen
from rules.stats import Stats

# A GM may be asleep through several spells.
KEPT = 5


class Before(NamedTuple):
    """A creature as it stood when it failed."""

    stats: Stats
    taken: int
    effects: list[Effect]
    # What it was concentrating on.
    held: list[Effect]


def before(fight: Fight, screen: Screen, who: Creature) -> Before | None:
    if not uses.can_resist(stats := screen.stats(who)):
        return None
    borne, held = effects.borne_by(fight, [who]), concentration.held_by(fight, who)
    return Before(stats, harm.taken(screen, who), borne, held)


def keep(
    fight: Fight, screen: Screen, who: Creature, was: Before, cause: str, on_a_success: Damage
) -> Failure | None:
    """Once the failure has done its harm. There is none if a success would have killed too."""
    dealt, now = damage.reckon(was.stats, on_a_success, was.effects).amount, screen.stats(who).hp
    points, temp = harm.taken(screen, who) - was.taken - dealt, 0
    if was.stats.hp and now:
        if not (spared := was.stats.hp.moved(-dealt)).now:
            return None
        points, temp = spared.now - now.now, spared.temp - now.temp
    borne, earlier = effects.borne_by(fight, [who]), screen.failures.get(who.id, ())
    lost = [effect for effect in was.effects if effect not in borne and effect not in was.held]
    if concentration.would_have_held(fight, who, dealt):
        lost += [effect for effect in was.held if effect not in fight.effects]
    failure = Failure(
        # Not a count, which after an undo would give an old button a new meaning.
        crc32(json.encode((cause, fight.turns, was.stats, earlier))),
        cause,
        dealt,
        max(0, points),
        temp,
        killed=who.life is Life.DEAD,
        gained=tuple(effect.name for effect in borne if effect not in was.effects),
        lost=json.encode(lost).decode(),
    )
    screen.failures[who.id] = (*earlier, failure)[-KEPT:]
    return failure


def keep_for_effects(
    fight: Fight, screen: Screen, who: Creature, stays: list[str], lost: list[Effect]
) -> Failure | None:
    """For a save that was to end an effect on it, or to keep its concentration."""
    if not uses.can_resist(screen.stats(who)):
        return None
    cause, earlier = stays[0] if stays else lost[0].name, screen.failures.get(who.id, ())
    number = crc32(json.encode((cause, fight.turns, screen.stats(who), earlier)))
    failure = Failure(number, cause, 0, 0, 0, False, tuple(stays), json.encode(lost).decode())
    screen.failures[who.id] = (*earlier, failure)[-KEPT:]
    return failure


def open_to(screen: Screen, who: Creature) -> list[Failure]:
    """None is, once something else has killed it."""
    kept = screen.failures.get(who.id, ())
    return [failure for failure in kept if failure.killed or who.life is not Life.DEAD]


def resist(fight: Fight, screen: Screen, who: Creature, failure: Failure) -> None:
    """Whatever else has happened to it since then stands."""
    uses.resist(screen, who)
    screen.failures[who.id] = tuple(kept for kept in screen.failures[who.id] if kept != failure)
    if failure.killed:
        health.revive(who)
    if points := screen.stats(who).hp:
        screen.update(who, hp=replace(points, temp=min(limits.NUMBER, points.temp + failure.temp)))
    if failure.points:
        damage.heal(fight, screen, who, failure.points)
    for name in failure.gained:
        effects.clear(fight, who, name)
    for effect in json.decode(failure.lost, type=list[Effect]):
        if not effects.has_run_out(fight, effect):
            alive = [c for c in fight.find([effect.bearer]) if c.life is not Life.DEAD]
            effects.apply(fight, alive, effect)
