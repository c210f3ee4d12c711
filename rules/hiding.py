"""Foes that wait behind the screen. They are creatures like any other, but in no fight yet."""

from rules import limits, roster
from rules.creatures import Creature, Foes, Life
from rules.effects import placing
from rules.fight import Fight
from rules.refusals import Refused, Why
from rules.screen import Screen

# What the fight gives a foe as it enters. All else comes with it out of hiding.
_GIVEN = ("id", "key", "kind", "number", "group")


def hide(screen: Screen, foes: Foes, ids: list[int]) -> list[Creature]:
    """The ids are below zero and were never used before, since an undo may bring back any."""
    fallen = Life.DEAD
    for dead in [foe for foe in screen.hidden.values() if foe.life is fallen]:
        screen.forget(dead)
    lurking = list(screen.hidden.values())
    # Counted apart from the fight's own limit, which players could otherwise feel it press on.
    if len(lurking) + foes.count > limits.COMBATANTS:
        raise Refused(Why.TOO_MANY_HIDDEN)
    last = max((c.number or 1 for c in lurking if c.kind == foes.kind), default=0)
    added = [Creature(id, foes.kind, foes.role, group=ids[0]) for id in ids]
    for number, foe in enumerate(added, last + 1):
        roster.describe(foe, foes, number)
        screen.hidden[foe.id] = foe
    roster.give_keys(added, lurking, mark="hidden ")
    return added


def lots(chosen: list[Creature]) -> list[list[Creature]]:
    """Those who were hidden together enter together."""
    found: dict[tuple[int, str], list[Creature]] = {}
    for foe in chosen:
        found.setdefault((foe.group, foe.kind), []).append(foe)
    return list(found.values())


def reveal(fight: Fight, screen: Screen, lot: list[Creature], kind: str) -> list[Creature]:
    """They are numbered only now, on from the last of their `kind` in the open."""
    added = roster.add_foes(fight, Foes.like(lot[0], kind=kind, count=len(lot)))
    for hidden, foe in zip(lot, added, strict=True):
        for part in Creature.__struct_fields__:
            if part not in _GIVEN:
                setattr(foe, part, getattr(hidden, part))
        screen.put(foe, screen.stats(hidden))
        placing.reveal(fight, screen, hidden, foe)
        screen.forget(hidden)
    return added
