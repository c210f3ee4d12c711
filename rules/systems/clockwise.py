"""Shadowdark as printed: roll once, the highest goes first, and play goes round the table."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from typing import Self

from rules import entries, odds, together, turns
from rules.creatures import Creature, Edge, Role, Side
from rules.entries import Entry
from rules.events import OpeningRoll
from rules.fight import Fight, Move
from rules.memory import Key, Memory, Several
from rules.refusals import Refused, Why
from rules.system import System

GM = "gm"


class Seating(Memory):
    # As the GM has arranged them, if at all; and the seat that opens each round.
    seats: Several[Key] = []
    opener: Key = ""

    def set_aside(self) -> Self | None:
        return type(self)(self.seats) if self.seats else None


@dataclass
class GmRolled(OpeningRoll):
    pass


def seat_of(creature: Creature | None) -> str:
    return entries.key_of(creature) if creature and creature.side is Side.PARTY else GM


def seats(fight: Fight) -> list[str]:
    """Joining order with the GM last, unless rearranged. The departed keep an empty chair."""
    seating = fight.recall(Seating)
    taken = [seat_of(c) for c in fight.creatures if c.side is Side.PARTY]
    chairs, listed = {*taken, GM}, set(seating.seats)
    arranged = [seat for seat in seating.seats if seat in chairs] or [GM]
    newcomers = [seat for seat in taken if seat not in listed]
    return [*arranged[:-1], *newcomers, GM] if arranged[-1] == GM else arranged + newcomers


def set_seats(fight: Fight, order: list[Creature | None]) -> None:
    named = list(dict.fromkeys(map(seat_of, order)))
    fight.recall(Seating).seats = list(dict.fromkeys(named + seats(fight)))


def contenders(fight: Fight) -> list[Entry]:
    """Each PC, and the GM with all the foes."""
    pcs = [Entry(seat_of(c), [c]) for c in fight.standing() if c.role is Role.PC]
    foes = fight.standing(Side.FOES)
    return [*pcs, Entry(GM, foes)] if foes else pcs


def rollers(fight: Fight) -> list[Creature]:
    return [] if fight.recall(Seating).opener else entries.rollers(fight)


def players_have_rolled(fight: Fight) -> bool:
    return not rollers(fight)


def up(fight: Fight) -> list[Creature]:
    return [c for c in fight.yet_to_act() if seat_of(c) in fight.called]


def seat_is_done(fight: Fight) -> bool:
    return not up(fight)


def roll_for_the_rest(fight: Fight, move: Move) -> None:
    for entry in contenders(fight):
        if entry.key in fight.numbers:
            continue
        if entry.key == GM:
            roll = entries.d20(fight.initiative_dice(GM, "number"), Edge.NONE, _modifier(entry))
            fight.numbers[GM] = list(roll.totals)
            fight.tell(GmRolled(entry.members, roll))
        else:
            entries.roll_d20(fight, entry)


def seat_the_opener(fight: Fight, move: Move) -> None:
    seating = fight.recall(Seating)
    if not seating.opener:
        roll_for_the_rest(fight, move)
        everyone = contenders(fight)
        top = max((fight.numbers[entry.key] for entry in everyone), default=None)
        tied = entries.roll_off(fight, [e for e in everyone if fight.numbers[e.key] == top], {})
        seating.opener = tied[0].key if tied else GM
    if seating.opener not in seats(fight):
        seating.opener = seats(fight)[0]
    fight.called = [seating.opener]


def pass_to_the_left(fight: Fight, move: Move) -> None:
    fight.called = _waiting_seats(fight)[:1]


def a_neighbour_may_go_too(fight: Fight) -> bool:
    return together.party_is_up(fight, up) and bool(_uncalled_neighbours(fight))


def call_the_neighbours(fight: Fight, move: Move) -> None:
    fight.called = fight.called + _uncalled_neighbours(fight)


def force(fight: Fight, move: Move) -> None:
    fight.called = [seat_of(fight.find(move.claim.who)[0])]
    turns.begin_turn(fight, move)


def set_number(fight: Fight, named: list[Creature], numbers: list[int]) -> None:
    seating = fight.recall(Seating)
    if len(numbers) > 1:
        raise Refused(Why.TOO_MANY_NUMBERS, named)
    for seat in dict.fromkeys(map(seat_of, named)):
        entries.set_by_hand(fight, seat, numbers)
    numbered = [seat for seat in fight.numbers if _contends(fight, seat)]
    if seating.opener and numbered:
        # The lead changes hands only if it is beaten.
        seating.opener = max(
            numbered, key=lambda seat: (fight.numbers[seat], seat == seating.opener)
        )
        if fight.called and not fight.current_round.started:
            fight.called = [seating.opener]


def chances_to_open(fight: Fight) -> list[tuple[Entry, Fraction]]:
    seating = fight.recall(Seating)
    everyone = contenders(fight)
    if seating.opener:
        return [(entry, Fraction(entry.key == seating.opener)) for entry in everyone]
    ways = [_ways(fight, entry) for entry in everyone]
    return list(zip(everyone, odds.of_being_highest(ways), strict=True))


def _waiting_seats(fight: Fight) -> list[str]:
    """Those with a turn to take, going round from where play is."""
    table, waiting = seats(fight), {seat_of(c) for c in fight.yet_to_act()}
    here = table.index(fight.called[0])
    return [seat for seat in table[here:] + table[:here] if seat in waiting]


def _uncalled_neighbours(fight: Fight) -> list[str]:
    before_the_gm = takewhile(lambda seat: seat != GM, _waiting_seats(fight))
    return [seat for seat in before_the_gm if seat not in fight.called]


def _contends(fight: Fight, seat: str) -> bool:
    if seat == GM:
        return any(c.side is Side.FOES and c.standing for c in reversed(fight.creatures))
    return any(entry.leader.role is Role.PC for entry in entries.by_keys(fight, [seat]))


def _ways(fight: Fight, entry: Entry) -> odds.Ways:
    if entry.key in fight.numbers:
        return {(fight.numbers[entry.key][0],): 1}
    return {(face + _modifier(entry),): n for face, n in odds.D20[entry.leader.edge].items()}


def _modifier(entry: Entry) -> int:
    return max(c.modifier for c in entry.members)


CLOCKWISE = System(
    "clockwise", (), entries.turn_for, set_number=set_number, set_seats=set_seats, memory=Seating
)
