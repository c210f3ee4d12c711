"""Changing hit points. Until someone's maximum is known, their damage is a running total."""

from msgspec.structs import replace

from rules import health, limits
from rules.creatures import Creature, Life, Side
from rules.fight import Fight
from rules.screen import Screen
from rules.stats import HitPoints


def taken(screen: Screen, creature: Creature) -> int:
    """The running total. A foe's is in two parts: what players saw, and what they did not."""
    return creature.stats.damage + screen.of_foe(creature.id).damage


def adjust(
    fight: Fight, screen: Screen, creature: Creature, change: int, unseen: bool = False
) -> None:
    """What a foe takes `unseen` stays out of the total that players see."""
    if points := screen.stats(creature).hp:
        put(fight, screen, creature, points.moved(change))
        return
    total = _within_limits(taken(screen, creature) - change)
    is_secret = (unseen or creature.hidden) and creature.side is Side.FOES
    seen = min(total, _within_limits(creature.stats.damage - (0 if is_secret else change)))
    creature.stats = replace(creature.stats, damage=seen)
    if creature.side is Side.FOES:
        screen.update(creature, damage=total - seen)
    elif change > 0:
        health.get_up(fight, creature)


def put(fight: Fight, screen: Screen, creature: Creature, points: HitPoints) -> None:
    _end_the_total(screen, creature, points)
    health.feel(fight, creature, points)


def set_points(
    fight: Fight, screen: Screen, creature: Creature, now: int, most: int | None = None
) -> None:
    if old := screen.stats(creature).hp:
        points = HitPoints(now, most or max(now, old.most), old.temp if now else 0)
    elif most or not now:
        points = HitPoints(now, most or 1)
    else:
        # The first number given is the maximum, and the running total comes off it.
        points = HitPoints(max(0, now - taken(screen, creature)), now)
    put(fight, screen, creature, points)


def set_maximum(fight: Fight, screen: Screen, creature: Creature, most: int) -> None:
    """It heals no one, but whoever was at full stays at full."""
    if most < 1:
        # Drained of all they had.
        put(fight, screen, creature, HitPoints(0, 1))
        return
    old, most = screen.stats(creature).hp, min(limits.NUMBER, most)
    if old:
        now = most if old.now == old.most else min(old.now, most)
    elif creature.life in (Life.DYING, Life.STABLE) and creature.side is Side.PARTY:
        now = 0
    else:
        now = max(0, most - taken(screen, creature))
    _end_the_total(screen, creature, points := HitPoints(now, most, old.temp if old else 0))
    if creature.life is Life.WELL:
        health.feel(fight, creature, points)


def revive(fight: Fight, screen: Screen, creature: Creature) -> None:
    health.revive(creature)
    if points := screen.stats(creature).hp:
        put(fight, screen, creature, replace(points, now=max(1, points.now)))


def match_looks(fight: Fight, screen: Screen) -> list[Creature]:
    """After an undo, which may take no foe to 0. Returns those in sight who look different."""
    changed = []
    for foe in (*fight.creatures, *screen.hidden.values()):
        if foe.life is not Life.DEAD and (points := (stats := screen.of_foe(foe.id)).hp):
            before = foe.wound
            if points.now < 1 or stats.damage or foe.stats.damage:
                _end_the_total(screen, foe, points := replace(points, now=max(1, points.now)))
            health.feel(fight, foe, points)
            changed += [foe] * (foe.wound != before and not foe.hidden)
    return changed


def _end_the_total(screen: Screen, creature: Creature, points: HitPoints) -> None:
    creature.stats = replace(creature.stats, damage=0)
    screen.update(creature, hp=points, damage=0)


def _within_limits(damage: int) -> int:
    return max(0, min(limits.NUMBER, damage))
