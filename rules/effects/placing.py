"""Where effects are kept: in the fight, or for a hidden foe behind the screen."""

from collections.abc import Callable
from dataclasses import replace

from rules import effects, limits
from rules.attacks import Rider
from rules.creatures import Creature
from rules.effects import numbers
from rules.fight import Effect, Fight
from rules.screen import Screen


def borne(fight: Fight, screen: Screen, creature: Creature) -> list[Effect]:
    """The hidden have no turns, so theirs run out by the round."""
    if not creature.hidden:
        return [effect for effect in fight.effects if effect.bearer == creature.id]
    return [e for e in screen.effects.get(creature.id, ()) if not effects.has_run_out(fight, e)]


def put(fight: Fight, screen: Screen, bearers: list[Creature], effect: Effect) -> None:
    effects.apply(fight, [c for c in bearers if not c.hidden], effect)
    for foe in (c for c in bearers if c.hidden):
        others = [
            e for e in borne(fight, screen, foe) if e.name.casefold() != effect.name.casefold()
        ]
        screen.effects[foe.id] = [*others, replace(effect, bearer=foe.id)]


def has_room_unseen(
    fight: Fight, screen: Screen, hidden: list[Creature], new: Effect | Rider
) -> bool:
    """Counted apart from the fight's limit, since a refusal in the group would tell of them."""
    in_all = sum(map(len, screen.effects.values())) + len(hidden)
    each = (numbers.has_room(borne(fight, screen, foe), [new]) for foe in hidden)
    return in_all <= limits.EFFECTS and all(each)


def take_from_the_hidden(screen: Screen, is_over: Callable[[Effect], bool]) -> None:
    left = {foe: [e for e in held if not is_over(e)] for foe, held in screen.effects.items()}
    screen.effects = {foe: held for foe, held in left.items() if held}


def reveal(fight: Fight, screen: Screen, hidden: Creature, foe: Creature) -> None:
    for effect in borne(fight, screen, hidden):
        anchor = foe.id if effect.anchor < 0 else effect.anchor
        effects.apply(fight, [foe], replace(effect, anchor=anchor, group=max(0, effect.group)))
