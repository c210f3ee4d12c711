"""Fifth-edition initiative: d20 plus modifier, from the highest down, every round."""

from fractions import Fraction
from itertools import takewhile

from rules import entries, odds, together
from rules.creatures import Creature, Side
from rules.entries import RENUMBER, Entry
from rules.fight import Fight, Move
from rules.system import System


def order(fight: Fight) -> list[Entry]:
    numbered = [entry for entry in entries.standing(fight) if entry.key in fight.numbers]
    return sorted(
        numbered,
        key=lambda entry: (_rank(fight, entry), fight.rolloffs.get(entry.key, [])),
        reverse=True,
    )


def up(fight: Fight) -> list[Creature]:
    return [c for entry in entries.by_keys(fight, fight.called) for c in entry.unspent(fight)]


def no_one_is_up(fight: Fight) -> bool:
    return not up(fight)


def open_the_order(fight: Fight, move: Move) -> None:
    fight.called = []
    entries.renumber(fight, move)


def roll_for_the_rest(fight: Fight, move: Move) -> None:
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


def a_neighbour_may_go_too(fight: Fight) -> bool:
    return together.party_is_up(fight, up) and bool(_uncalled_neighbours(fight))


def call_the_neighbours(fight: Fight, move: Move) -> None:
    for tied in entries.ties(order(fight), lambda entry: _rank(fight, entry)):
        if any(entry.side is Side.PARTY for entry in tied):
            entries.roll_off(fight, tied, fight.rolloffs)
    fight.called = fight.called + _uncalled_neighbours(fight)


def set_number(fight: Fight, named: list[Creature], numbers: list[int]) -> None:
    entries.set_numbers(fight, named, numbers)
    fight.called = []


def chances_to_open(fight: Fight) -> list[tuple[Entry, Fraction]]:
    everyone = entries.standing(fight)
    odds.within_reach(len(everyone))
    afresh = RENUMBER.is_on(fight) and fight.now.started
    ways = [_ways(fight, entry, afresh) for entry in everyone]
    return list(zip(everyone, odds.of_being_highest(ways), strict=True))


def _uncalled_neighbours(fight: Fight) -> list[str]:
    waiting = (entry for entry in order(fight) if entry.unspent(fight))
    before_any_foe = takewhile(lambda entry: entry.side is Side.PARTY, waiting)
    return [entry.key for entry in before_any_foe if entry.key not in fight.called]


def _ways(fight: Fight, entry: Entry, afresh: bool) -> odds.Ways:
    if entry.key in fight.numbers and not afresh:
        return {(*_rank(fight, entry), *fight.rolloffs.get(entry.key, ())): 1}
    modifier = entry.leader.modifier
    return {(face + modifier, modifier): n for face, n in odds.D20[entry.leader.edge].items()}


def _rank(fight: Fight, entry: Entry) -> tuple[int, int]:
    return fight.numbers[entry.key][0], entry.leader.modifier


CLASSIC = System("classic", (RENUMBER,), entries.turn_for, set_number=set_number)
