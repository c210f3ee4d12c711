"""Entries and their numbers, for the systems that have them.

An entry is one line in the order of play: a PC, an ally, foes added together, or a kind of
minion. A foe with several turns is that many entries.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rules.creatures import Creature, Edge, Life, Role, Side
from rules.dice import Dice, OwnDice, Roll
from rules.events import MoreRolls, OpeningRoll, RolledOff
from rules.fight import Fight, Move, Turn
from rules.phase import Phase
from rules.refusals import Refused, Why
from rules.rounds import forget_numbers
from rules.system import Option

RENUMBER = Option("renumber", ("off", "on"), lambda fight: True)
# Past this many rolls at once, the rest are not told one by one. The card has their numbers.
ROLLS_TOLD = 100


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
        spent = fight.current_round.spent
        return [c for c in self.members if self.slot not in spent.get(c.id, ())]


def key_of(creature: Creature, slot: int = 0) -> str:
    return f"{creature.group}.{slot}"


def groups(fight: Fight) -> list[list[Creature]]:
    """Those who stand. There can be ten times as many entries, so most questions ask this."""
    found: dict[int, list[Creature]] = {}
    for creature in fight.standing():
        found.setdefault(creature.group, []).append(creature)
    return list(found.values())


def standing(fight: Fight) -> list[Entry]:
    return _of(groups(fight))


def count(fight: Fight) -> int:
    return sum({c.group: c.turns for c in fight.standing()}.values())


def by_keys(fight: Fight, keys: list[str]) -> list[Entry]:
    """In the order given, less those who no longer stand."""
    found, members = {}, {}
    for key in keys:
        group, _, slot = key.partition(".")
        if group.isdecimal() and slot.isdecimal():
            if group not in members:
                members[group] = fight.group(int(group))
            if members[group] and int(slot) < members[group][0].turns:
                found[key] = Entry(key, members[group], int(slot))
    return list(found.values())


def yet_to_act(fight: Fight) -> list[Entry]:
    spent = fight.current_round.spent
    return [e for e in standing(fight) if e.members[0].id not in spent or e.unspent(fight)]


def of_group(fight: Fight, named: list[Creature]) -> list[Entry]:
    """The entries of the group named, any that is called coming first."""
    if len({c.group for c in named}) > 1:
        raise Refused(Why.NOT_TOGETHER, named)
    members = fight.group(named[0].group)
    own = _of([members] if members else [])
    if len(own) > 1 and (called := {entry.key for entry in own}.intersection(fight.called)):
        own.sort(key=lambda e: fight.called.index(e.key) if e.key in called else len(fight.called))
    return own


def turn_for(fight: Fight, named: list[Creature]) -> Turn:
    for entry in of_group(fight, named):
        members = not_acting(fight, entry.unspent(fight), entry.slot)
        if not set(named).isdisjoint(members):
            return Turn([c.id for c in members], entry.slot)
    raise Refused(Why.HAS_ACTED, named)


def not_acting(fight: Fight, creatures: list[Creature], slot: int = 0) -> list[Creature]:
    """Those who come late to a turn that is open have one of their own."""
    acting = {i for turn in fight.current_round.open_turns if turn.slot == slot for i in turn.who}
    return [c for c in creatures if c.id not in acting] if acting else creatures


@lru_cache(2048)
def _keys(group: int, turns: int) -> tuple[str, ...]:
    return tuple(f"{group}.{slot}" for slot in range(turns))


def _of(found: Iterable[list[Creature]]) -> list[Entry]:
    return [
        Entry(key, members, slot)
        for members in found
        for slot, key in enumerate(_keys(members[0].group, members[0].turns))
    ]


def rolls_for_itself(creature: Creature) -> bool:
    """The bot rolls at once for everyone else, so that only players are waited for."""
    return creature.role is Role.PC and creature.life is Life.WELL


def unnumbered(fight: Fight) -> list[Entry]:
    has = fight.numbers.__contains__
    lacking = {c.group for c in fight.creatures if not all(map(has, _keys(c.group, c.turns)))}
    found = (
        _of(members for members in groups(fight) if members[0].group in lacking) if lacking else []
    )
    return [entry for entry in found if not has(entry.key)]


def rollers(fight: Fight) -> list[Creature]:
    pcs = [c for c in fight.creatures if rolls_for_itself(c) and c.standing]
    return [pc for pc in pcs if key_of(pc) not in fight.numbers]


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
    if not (own or edge):
        return Roll([face := dice.roll(20)], [face + modifier], modifier)
    faces = list(own.values) if own else [dice.roll(20), dice.roll(20)]
    kept = min(faces) if edge is Edge.DISADVANTAGE else max(faces)
    return Roll(faces, [kept + modifier], modifier, typed=own is not None)


def record(fight: Fight, entry: Entry, roll: Roll) -> None:
    fight.numbers[entry.key] = list(roll.totals)
    fight.rolled_with.pop(entry.key, None)
    if entry.side is Side.PARTY:
        fight.current_round.rolls[entry.leader.id] = roll
    fight.tell(OpeningRoll(entry.members, roll))


def roll_d20(fight: Fight, entry: Entry, own: OwnDice | None = None) -> None:
    record(fight, entry, d20_for(fight, entry, own))


def d20_for(fight: Fight, entry: Entry, own: OwnDice | None = None) -> Roll:
    leader = entry.leader
    return d20(fight.initiative_dice(entry.key, "number"), leader.edge, leader.modifier, own)


def roll_for_all(fight: Fight, roll: Callable[[Fight, Entry], Roll]) -> None:
    """Give a number to each entry that lacks one."""
    untold = 0
    for place, entry in enumerate(unnumbered(fight)):
        if place < ROLLS_TOLD or entry.leader.role is Role.PC:
            record(fight, entry, roll(fight, entry))
        else:
            fight.numbers[entry.key] = roll(fight, entry).totals
            untold += 1
    if untold:
        fight.tell(MoreRolls(untold))


def roll_own_d20(fight: Fight, move: Move) -> None:
    roll_d20(fight, Entry(key_of(move.creature), [move.creature]), move.own_dice)


def renumber(fight: Fight, move: Move) -> None:
    if RENUMBER.is_on(fight):
        forget_numbers(fight, keep=fight.set_by_hand)
    fight.set_by_hand = []


def set_modifier(fight: Fight, creature: Creature, modifier: int) -> None:
    """It counts from the next roll: the order in play stands."""
    key = key_of(creature)
    if fight.round and key in fight.numbers and modifier != creature.modifier:
        fight.rolled_with.setdefault(key, creature.modifier)
    creature.modifier = modifier


def set_by_hand(fight: Fight, key: str, numbers: list[int]) -> None:
    fight.numbers[key] = numbers
    fight.rolloffs.pop(key, None)
    fight.rolled_with.pop(key, None)
    between_rounds = not fight.round or fight.phase is Phase.ROUND_END
    if between_rounds and key not in fight.set_by_hand:
        fight.set_by_hand.append(key)


def set_numbers(fight: Fight, named: list[Creature], numbers: list[int], each: int = 1) -> None:
    """Deal the numbers to a group's entries in order, `each` apiece."""
    for leader in {c.group: c for c in named}.values():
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
            rolls[key].append(fight.initiative_dice(key, "rolloff").roll(20))
    order = sorted(tied, key=lambda entry: rolls[entry.key], reverse=True)
    if rolled:
        fight.tell(RolledOff([(e.members, list(rolls[e.key])) for e in order[:ROLLS_TOLD]]))
        if len(order) > ROLLS_TOLD:
            fight.tell(MoreRolls(len(order) - ROLLS_TOLD))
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
