"""Damage and healing. Until someone's maximum is known, their damage is kept as a running total."""

from bot.engine.state import Table
from rules import health, limits
from rules.creatures import Creature, HitPoints, Life, Side


def points_of(table: Table, creature: Creature) -> HitPoints | None:
    return creature.hp or table.screen.hp.get(creature.id)


def adjust(table: Table, creature: Creature, change: int, unseen: bool = False) -> None:
    """What a foe takes `unseen` stays out of the total that players see."""
    if points := points_of(table, creature):
        health.adjust(points, change)
        health.feel(table.game.fight, creature, points)
        return
    total = _within_limits(table.screen.damage_of(creature) - change)
    is_secret = unseen and creature.side is Side.FOES
    creature.damage = min(total, _within_limits(creature.damage - (0 if is_secret else change)))
    table.screen.damage.pop(creature.id, None)
    if total > creature.damage:
        table.screen.damage[creature.id] = total - creature.damage
    if change > 0 and creature.side is Side.PARTY:
        health.get_up(table.game.fight, creature)


def put(table: Table, creature: Creature, points: HitPoints) -> None:
    """Give them these hit points, which end any running total."""
    creature.damage = 0
    table.screen.damage.pop(creature.id, None)
    if creature.side is Side.PARTY:
        creature.hp = points
    else:
        table.screen.hp[creature.id] = points


def set_maximum(table: Table, creature: Creature, most: int) -> None:
    """It heals no one, but whoever was at full stays at full."""
    old = points_of(table, creature)
    if old:
        now = most if old.now == old.most else min(old.now, most)
    elif creature.life in (Life.DYING, Life.STABLE) and creature.side is Side.PARTY:
        now = 0
    else:
        now = max(0, most - table.screen.damage_of(creature))
    put(table, creature, points := HitPoints(now, most, old.temp if old else 0))
    if creature.life is Life.WELL:
        health.feel(table.game.fight, creature, points)


def _within_limits(damage: int) -> int:
    return max(0, min(limits.NUMBER, damage))
