"""Reactions that are settled within an attack, for someone who need not be there.

They are secret until they are used. A creature has one until its next turn begins.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rules import effects, limits
from rules.attacks import Affects, Modifier
from rules.counters import Counter
from rules.creatures import Creature, Life, Side
from rules.effects import numbers, placing
from rules.fight import Fight, Until
from rules.screen import Screen
from rules.stats import Reaction, Reactions


@dataclass(frozen=True, slots=True)
class Reacted:
    who: Creature
    reaction: Reaction
    # What is left of the counter that it spent.
    counter: Counter | None


def of(screen: Screen, creature: Creature) -> Reactions:
    if creature.side is Side.PARTY:
        return screen.reactions.get(creature.id, ())
    return screen.stats(creature).reactions


def put(screen: Screen, creature: Creature, reactions: Reactions) -> None:
    if creature.side is Side.FOES:
        screen.update(creature, reactions=reactions)
    elif reactions:
        screen.reactions[creature.id] = reactions
    else:
        screen.reactions.pop(creature.id, None)


def to_a_hit(
    fight: Fight, screen: Screen, target: Creature, misses_with: Callable[[int], bool], hurts: bool
) -> Reacted | None:
    """Uses the first that would help. `misses_with` is asked about a bonus to armour class."""
    for reaction in at_hand(screen, target):
        if (reaction.ac and misses_with(reaction.ac)) or (reaction.half and hurts):
            if reaction.ac:
                _hold_up(fight, screen, target, reaction)
            return use(screen, target, reaction)
    return None


def _hold_up(fight: Fight, screen: Screen, creature: Creature, reaction: Reaction) -> None:
    """The bonus lasts as an effect, which the card shows and the GM can clear."""
    borne, name = placing.borne(fight, screen, creature), reaction.name
    if any(effect.name.casefold() == name.casefold() for effect in borne):
        name = f"🛡 {name}"[: limits.NAME].strip()
    effect = effects.until_a_turn(fight, name, Until.START, creature, for_kin=False)
    effect.modifiers = (Modifier(Affects.AC, f"+{reaction.ac}"),)
    if len(fight.effects) < limits.EFFECTS and numbers.has_room(borne, [effect]):
        placing.put(fight, screen, [creature], effect)


def at_hand(screen: Screen, creature: Creature) -> list[Reaction]:
    """Those that it could use now, in the order given."""
    if creature.reacted or creature.life is not Life.WELL:
        return []
    return [one for one in of(screen, creature) if can_pay(screen, creature, one)]


def can_pay(screen: Screen, creature: Creature, reaction: Reaction) -> bool:
    counter = _counter(screen, creature, reaction)
    return not reaction.uses or bool(counter and counter.now)


def use(screen: Screen, creature: Creature, reaction: Reaction) -> Reacted:
    creature.reacted = True
    if not (counter := _counter(screen, creature, reaction)):
        return Reacted(creature, reaction, None)
    left = counter.moved(-1, counter.now)
    counters = (left if one is counter else one for one in screen.stats(creature).counters)
    screen.update(creature, counters=tuple(one for one in counters if not one.is_gone))
    return Reacted(creature, reaction, left)


def _counter(screen: Screen, creature: Creature, reaction: Reaction) -> Counter | None:
    name = (reaction.uses or "").casefold()
    return next((c for c in screen.stats(creature).counters if c.name.casefold() == name), None)
