"""Fifth-edition initiative: d20 plus modifier, from the highest down, every round."""

from fractions import Fraction

from rules import entries, limits, odds
from rules.creatures import Creature, Side
from rules.entries import RENUMBER, Entry
from rules.fight import Fight, Move
from rules.ladder import Ladder, Passes
from rules.system import System

# In place of a modifier, and under any.
_LOSES_TIES = -limits.NUMBER - 1


def _ranked(fight: Fight) -> list[Entry]:
    numbered = [entry for entry in entries.standing(fight) if entry.key in fight.numbers]
    numbered.sort(key=lambda e: (*_rank(fight, e), *fight.rolloffs.get(e.key, ())), reverse=True)
    return numbered


LADDER = Ladder(_ranked)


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
    in_view = highest if entries.count(fight) > entries.ROLLS_TOLD else LADDER.order(fight)
    for tied in entries.ties(in_view, lambda entry: _rank(fight, entry)):
        entries.roll_off(fight, tied, fight.rolloffs)
    fight.called = [max(highest, key=lambda entry: fight.rolloffs.get(entry.key, [])).key]
    if fight.recall(Passes).behind:
        LADDER.call_the_next(fight, move)


def call_the_neighbours(fight: Fight, move: Move) -> None:
    for tied in entries.ties(LADDER.order(fight), lambda entry: _rank(fight, entry)):
        if any(entry.side is Side.PARTY for entry in tied):
            entries.roll_off(fight, tied, fight.rolloffs)
    LADDER.call_the_neighbours(fight, move)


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
