"""Fifth-edition initiative: d20 plus modifier, from the highest down, every round."""

from fractions import Fraction

from rules import entries, odds
from rules.creatures import Creature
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
    return [c for e in entries.standing(fight) if e.key in fight.called for c in e.unspent(fight)]


def no_one_is_up(fight: Fight) -> bool:
    return not up(fight)


def open_the_order(fight: Fight, move: Move) -> None:
    fight.called = []
    entries.renumber(fight, move)


def roll_for_the_rest(fight: Fight, move: Move) -> None:
    for entry in entries.unnumbered(fight):
        entries.roll_d20(fight, entry)


def call_the_highest(fight: Fight, move: Move) -> None:
    for tied in entries.ties(order(fight), lambda entry: _rank(fight, entry)):
        entries.roll_off(fight, tied, fight.rolloffs)
    fight.called = [next(entry for entry in order(fight) if entry.unspent(fight)).key]


def set_number(fight: Fight, named: list[Creature], numbers: list[int]) -> None:
    entries.set_numbers(fight, named, numbers)
    fight.called = []


def chances_to_open(fight: Fight) -> list[tuple[Entry, Fraction]]:
    everyone = entries.standing(fight)
    afresh = RENUMBER.is_on(fight) and fight.now.started
    ways = [_ways(fight, entry, afresh) for entry in everyone]
    return list(zip(everyone, odds.of_being_highest(ways), strict=True))


def _ways(fight: Fight, entry: Entry, afresh: bool) -> odds.Ways:
    if entry.key in fight.numbers and not afresh:
        return {(*_rank(fight, entry), *fight.rolloffs.get(entry.key, ())): 1}
    modifier = entry.leader.modifier
    return {(face + modifier, modifier): n for face, n in odds.D20[entry.leader.edge].items()}


def _rank(fight: Fight, entry: Entry) -> tuple[int, int]:
    return fight.numbers[entry.key][0], entry.leader.modifier


CLASSIC = System("classic", (RENUMBER,), entries.turn_for, set_number=set_number)
