"""Fifth-edition initiative: d20 plus modifier, from the highest down, every round."""

from dataclasses import dataclass
from enum import auto
from fractions import Fraction
from itertools import takewhile
from typing import Self

from rules import entries, limits, odds, together, turns
from rules.creatures import Creature, Side
from rules.entries import RENUMBER, Entry
from rules.fight import Event, Fight, Move
from rules.memory import ByKey, Key, Memory
from rules.refusals import Reason, Why
from rules.system import System

# In place of a modifier, and under any.
_LOSES_TIES = -limits.NUMBER - 1


class Objection(Reason):
    HAS_DROPPED_BACK = auto()
    NO_ONE_TO_FOLLOW = auto()


class Passes(Memory):
    # This round's, in the order made: the entry that each passer dropped behind.
    behind: ByKey[Key] = {}

    def in_a_new_round(self) -> Self:
        return type(self)()


@dataclass
class DroppedBack(Event):
    who: list[Creature]
    behind: list[Creature]


def order(fight: Fight) -> list[Entry]:
    numbered = [entry for entry in entries.standing(fight) if entry.key in fight.numbers]
    numbered.sort(key=lambda e: (*_rank(fight, e), *fight.rolloffs.get(e.key, ())), reverse=True)
    passes = fight.recall(Passes).behind
    by_key = {entry.key: entry for entry in numbered} if passes else {}
    for key, behind in passes.items():
        passer, ahead = by_key.get(key), by_key.get(behind)
        if passer and ahead and passer is not ahead:
            numbered.remove(passer)
            numbered.insert(numbered.index(ahead) + 1, passer)
    return numbered


def up(fight: Fight) -> list[Creature]:
    return [c for entry in entries.by_keys(fight, fight.called) for c in entry.unspent(fight)]


def no_one_is_up(fight: Fight) -> bool:
    return not up(fight)


def open_the_order(fight: Fight, move: Move) -> None:
    fight.called = []
    entries.renumber(fight, move)


def roll_for_the_rest(fight: Fight, move: Move) -> None:
    for foe in fight.standing(Side.FOES):
        if foe.at is not None:
            fight.numbers.setdefault(entries.key_of(foe), [foe.at])
    entries.roll_for_all(fight, entries.d20_for)


def call_the_highest(fight: Fight, move: Move) -> None:
    waiting = entries.yet_to_act(fight)
    ranks = [_rank(fight, entry) for entry in waiting]
    top = max(ranks)
    highest = [entry for entry, rank in zip(waiting, ranks, strict=True) if rank == top]
    # In a horde, a tie is rolled off only as its turn comes.
    in_view = highest if entries.count(fight) > entries.ROLLS_TOLD else order(fight)
    for tied in entries.ties(in_view, lambda entry: _rank(fight, entry)):
        entries.roll_off(fight, tied, fight.rolloffs)
    fight.called = [max(highest, key=lambda entry: fight.rolloffs.get(entry.key, [])).key]
    if fight.recall(Passes).behind:
        fight.called = [_waiting(fight)[0].key]


def a_neighbour_may_go_too(fight: Fight) -> bool:
    return together.party_is_up(fight, up) and bool(_uncalled_neighbours(fight))


def call_the_neighbours(fight: Fight, move: Move) -> None:
    for tied in entries.ties(order(fight), lambda entry: _rank(fight, entry)):
        if any(entry.side is Side.PARTY for entry in tied):
            entries.roll_off(fight, tied, fight.rolloffs)
    fight.called = fight.called + _uncalled_neighbours(fight)


def may_pass(fight: Fight, move: Move) -> Reason | None:
    entry = _called_with(fight, move.creature)
    if entry is None:
        return Why.NOT_UP
    if entry.key in fight.recall(Passes).behind:
        return Objection.HAS_DROPPED_BACK
    return None if _next_after(fight, entry) else Objection.NO_ONE_TO_FOLLOW


def may_pass_a_claim(fight: Fight, move: Move) -> Reason | None:
    return may_pass(fight, move) if fight.open_turn_of(move.creature) else Why.NOT_ACTING


def drop_back(fight: Fight, move: Move) -> None:
    entry = _called_with(fight, move.creature)
    ahead = entry and _next_after(fight, entry)
    assert entry and ahead
    if turn := fight.open_turn_of(move.creature):
        turns.release(fight, Move(turn=turn))
    fight.recall(Passes).behind[entry.key] = ahead.key
    fight.called = [key for key in fight.called if key != entry.key]
    fight.tell(DroppedBack(entry.members, ahead.members))


def set_number(fight: Fight, named: list[Creature], numbers: list[int]) -> None:
    entries.set_numbers(fight, named, numbers)
    groups = {c.group for c in named}
    for foe in (c for c in fight.creatures if c.group in groups and c.at is not None):
        foe.at = numbers[0]
    fight.called = []


def chances_to_open(fight: Fight) -> list[tuple[Entry, Fraction]]:
    everyone = entries.standing(fight)
    odds.within_reach(len(everyone))
    afresh = RENUMBER.is_on(fight) and fight.current_round.started
    ways = [_ways(fight, entry, afresh) for entry in everyone]
    return list(zip(everyone, odds.of_being_highest(ways), strict=True))


def _waiting(fight: Fight) -> list[Entry]:
    return [entry for entry in order(fight) if entry.unspent(fight)]


def _called_with(fight: Fight, creature: Creature) -> Entry | None:
    called = entries.by_keys(fight, fight.called)
    return next((entry for entry in called if creature in entry.unspent(fight)), None)


def _next_after(fight: Fight, entry: Entry) -> Entry | None:
    """Passing over any who are up beside it."""
    waiting = _waiting(fight)
    behind = waiting[[other.key for other in waiting].index(entry.key) :]
    return next((other for other in behind if other.key not in fight.called), None)


def _uncalled_neighbours(fight: Fight) -> list[str]:
    before_any_foe = takewhile(lambda entry: entry.side is Side.PARTY, _waiting(fight))
    return [entry.key for entry in before_any_foe if entry.key not in fight.called]


def _ways(fight: Fight, entry: Entry, afresh: bool) -> odds.Ways:
    if entry.key in fight.numbers and not afresh:
        return {(*_rank(fight, entry), *fight.rolloffs.get(entry.key, ())): 1}
    if entry.leader.at is not None:
        return {(entry.leader.at, _LOSES_TIES): 1}
    modifier = entry.leader.modifier
    return {(face + modifier, modifier): n for face, n in odds.D20[entry.leader.edge].items()}


def _rank(fight: Fight, entry: Entry) -> tuple[int, int]:
    leader, number = entry.members[0], fight.numbers[entry.key][0]
    if leader.at is not None:
        return number, _LOSES_TIES
    return number, fight.rolled_with.get(entry.key, leader.modifier)


CLASSIC = System(
    "classic",
    (RENUMBER,),
    entries.turn_for,
    set_number=set_number,
    has_fixed_places=True,
    memory=Passes,
)
