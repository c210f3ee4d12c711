"""Entries and their numbers, for the systems that have them.

An entry is one line in the order of play: a PC, an ally, foes added together, or a kind of
minion. A foe with several turns is that many entries.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import pairwise

from rules.creatures import Creature, Edge, Life, Role, Side
from rules.dice import Dice, OwnDice, Roll
from rules.events import OpeningRoll, RolledOff
from rules.fight import Fight, Move, Turn
from rules.refusals import Refused, Why
from rules.rounds import forget_numbers
from rules.system import Option

RENUMBER = Option("renumber", ("off", "on"), lambda fight: True)


@dataclass(slots=True, eq=False)
class Entry:
    key: str
    members: list[Creature]
    slot: int = 0

    @property
    def leader(self) -> Creature:
        return self.members[0]

    @property
    def side(self) -> Side:
        return self.leader.side

    def unspent(self, fight: Fight) -> list[Creature]:
        spent = fight.now.spent
        return [c for c in self.members if self.slot not in spent.get(c.id, ())]


def key_of(creature: Creature, slot: int = 0) -> str:
    return f"{creature.band}.{slot}"


def standing(fight: Fight) -> list[Entry]:
    bands: dict[int, list[Creature]] = {}
    for creature in fight.standing():
        bands.setdefault(creature.band, []).append(creature)
    return [
        Entry(key_of(members[0], slot), members, slot)
        for members in bands.values()
        for slot in range(members[0].turns)
    ]


def yet_to_act(fight: Fight) -> list[Entry]:
    return [entry for entry in standing(fight) if entry.unspent(fight)]


def of_band(fight: Fight, named: list[Creature]) -> list[Entry]:
    """The entries of the band named, any that is called coming first."""
    if len({c.band for c in named}) > 1:
        raise Refused(Why.NOT_TOGETHER, named)
    own = [entry for entry in standing(fight) if entry.leader.band == named[0].band]
    place = {key: place for place, key in enumerate(fight.called)}
    return sorted(own, key=lambda entry: place.get(entry.key, len(place)))


def turn_for(fight: Fight, named: list[Creature]) -> Turn:
    for entry in of_band(fight, named):
        members = entry.unspent(fight)
        if any(c in members for c in named):
            return Turn([c.id for c in members], entry.slot)
    raise Refused(Why.HAS_ACTED, named)


def rolls_for_itself(creature: Creature) -> bool:
    """The bot rolls at once for everyone else, so that only players are waited for."""
    return creature.role is Role.PC and creature.life is Life.WELL


def unnumbered(fight: Fight) -> list[Entry]:
    return [entry for entry in standing(fight) if entry.key not in fight.numbers]


def rollers(fight: Fight) -> list[Creature]:
    return [entry.leader for entry in unnumbered(fight) if rolls_for_itself(entry.leader)]


def someone_lacks_a_number(fight: Fight) -> bool:
    return bool(unnumbered(fight))


def players_have_rolled(fight: Fight) -> bool:
    return not rollers(fight)


def may_roll(fight: Fight, move: Move) -> Why | None:
    if not move.creature.standing:
        return Why.NOT_STANDING
    if key_of(move.creature) in fight.numbers:
        return Why.HAS_ROLLED
    return None if rolls_for_itself(move.creature) else Why.DOES_NOT_ROLL


def may_roll_a_d20(fight: Fight, move: Move) -> Why | None:
    return may_roll(fight, move) or misread_d20(move.creature, move.own_dice)


def misread_d20(creature: Creature, own: OwnDice | None) -> Why | None:
    if own is None:
        return None
    if len(own.values) > (2 if creature.edge and not own.are_totals else 1):
        return Why.TOO_MANY_DICE
    return None if own.are_totals or all(1 <= v <= 20 for v in own.values) else Why.NOT_ON_A_D20


def d20(dice: Dice, edge: Edge, modifier: int, own: OwnDice | None = None) -> Roll:
    if own and own.are_totals:
        return Roll([], list(own.values), modifier, typed=True)
    faces = list(own.values) if own else [dice.roll(20) for _ in range(2 if edge else 1)]
    kept = min(faces) if edge is Edge.DISADVANTAGE else max(faces)
    return Roll(faces, [kept + modifier], modifier, typed=own is not None)


def record(fight: Fight, entry: Entry, roll: Roll) -> None:
    fight.numbers[entry.key] = list(roll.totals)
    if entry.side is Side.PARTY:
        fight.now.rolls[entry.leader.id] = roll
    fight.tell(OpeningRoll(entry.members, roll))


def roll_d20(fight: Fight, entry: Entry, own: OwnDice | None = None) -> None:
    leader = entry.leader
    record(fight, entry, d20(fight.dice(entry.key, "number"), leader.edge, leader.modifier, own))


def roll_own_d20(fight: Fight, move: Move) -> None:
    roll_d20(fight, Entry(key_of(move.creature), [move.creature]), move.own_dice)


def renumber(fight: Fight, move: Move) -> None:
    if RENUMBER.is_on(fight):
        forget_numbers(fight, keep=fight.set_by_hand)
    fight.set_by_hand = []


def set_by_hand(fight: Fight, key: str, numbers: list[int]) -> None:
    fight.numbers[key] = numbers
    fight.rolloffs.pop(key, None)
    between_rounds = fight.state in ("setup", "surprise", "surprise_acts", "round_end", "lull")
    if between_rounds and key not in fight.set_by_hand:
        fight.set_by_hand.append(key)


def set_numbers(fight: Fight, named: list[Creature], numbers: list[int], each: int = 1) -> None:
    """Deal the numbers to a band's entries in order, `each` apiece."""
    for leader in {c.band: c for c in named}.values():
        if len(numbers) > each * leader.turns:
            raise Refused(Why.TOO_MANY_NUMBERS, [leader])
        for slot, start in enumerate(range(0, len(numbers), each)):
            set_by_hand(fight, key_of(leader, slot), numbers[start : start + each])


def roll_off(fight: Fight, tied: list[Entry], standing_rolls: dict[str, list[int]]) -> list[Entry]:
    """Order the tied by a d20 each, repeated among equals. Earlier roll-offs stand."""
    rolls = {entry.key: standing_rolls.setdefault(entry.key, []) for entry in tied}
    rolled = False
    while unsettled := _unsettled(rolls):
        rolled = True
        for key in unsettled:
            rolls[key].append(fight.dice(key, "rolloff").roll(20))
    order = sorted(tied, key=lambda entry: rolls[entry.key], reverse=True)
    if rolled:
        fight.tell(RolledOff([(entry.members, list(rolls[entry.key])) for entry in order]))
    return order


def _unsettled(rolls: dict[str, list[int]]) -> list[str]:
    # Sorted, a run of rolls that begins another lies right before one that it begins.
    open_runs = {tuple(a) for a, b in pairwise(sorted(rolls.values())) if b[: len(a)] == a}
    return [key for key, run in rolls.items() if tuple(run) in open_runs]


def ties(entries: list[Entry], rank: Callable[[Entry], Hashable]) -> list[list[Entry]]:
    alike: dict[Hashable, list[Entry]] = {}
    for entry in entries:
        alike.setdefault(rank(entry), []).append(entry)
    return [tied for tied in alike.values() if len(tied) > 1]
