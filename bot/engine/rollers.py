"""Keeps dice that have been seen with the creature that rolled them.

A creature's dice go by its id. After an undo that id may go to someone else, and the creature may
come back under another, so the table remembers whose they were.
"""

from collections.abc import Callable
from itertools import count

from bot.engine.state import Roller, Table
from bot.text.tokens import fold
from rules import limits
from rules.creatures import Creature

# A player who comes back under another name still has the same dice.
_LIKENESSES: tuple[Callable[[Roller], object], ...] = (lambda one: one, lambda one: one.owner)


def remember(table: Table) -> None:
    """Call before a step that rolled is undone."""
    fight = table.game.fight
    seen = table.rollers | {fight.dice_of(c.id): _roller(c) for c in fight.creatures}
    table.rollers = dict(list(seen.items())[-2 * limits.COMBATANTS :])


def recognise(table: Table) -> None:
    """Give newcomers dice that no one has seen, unless they are the ones who rolled them."""
    fight, seen = table.game.fight, table.rollers
    if not seen:
        return
    for creature in fight.creatures:
        if creature.id > table.recognised and str(creature.id) in seen:
            names = (f"{creature.id}~{n}" for n in count(1))
            fight.dice_names[creature.id] = next(name for name in names if name not in seen)
    table.recognised = fight.last_id
    held = {fight.dice_of(c.id): c for c in fight.creatures}
    strangers = [c for name, c in held.items() if name not in seen]
    spare = {name: roller for name, roller in seen.items() if name not in held}
    for likeness in _LIKENESSES:
        waiting: dict[object, list[str]] = {}
        for name, roller in spare.items():
            waiting.setdefault(likeness(roller) or None, []).append(name)
        for creature in list(strangers) if spare else ():
            if theirs := waiting.get(likeness(_roller(creature))):
                fight.dice_names[creature.id] = theirs.pop(0)
                del spare[fight.dice_names[creature.id]]
                strangers.remove(creature)


def _roller(creature: Creature) -> Roller:
    return Roller(creature.owner or "", f"{creature.side} {fold(creature.name)}")
