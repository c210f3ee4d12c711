"""Side initiative, as in Old-School Essentials: a d6 each, and the higher side all goes first."""

from dataclasses import dataclass
from enum import auto
from fractions import Fraction

from rules import entries
from rules.creatures import Creature, Side
from rules.events import Rolled
from rules.fight import Fight, Move
from rules.phase import Phase
from rules.refusals import Reason, Refused, Why
from rules.rounds import forget_numbers
from rules.system import System

FACES = range(1, 7)


class Objection(Reason):
    NOT_ON_A_D6 = auto()
    SIDES_HAVE_ROLLED = auto()


@dataclass
class SidesRolled(Rolled):
    party: int
    foes: int
    typed: bool


def party(fight: Fight) -> list[Creature]:
    return fight.yet_to_act(Side.PARTY)


def foes(fight: Fight) -> list[Creature]:
    return fight.yet_to_act(Side.FOES)


def rollers(fight: Fight) -> list[Creature]:
    """Any one of them rolls for the party."""
    if Side.PARTY in fight.numbers:
        return []
    return [c for c in fight.standing() if entries.rolls_for_itself(c)]


def may_roll(fight: Fight, move: Move) -> Reason | None:
    if move.who not in rollers(fight):
        return Why.DOES_NOT_ROLL if move.creature.standing else Why.NOT_STANDING
    own = move.own_dice
    if own and len(own.values) > 1:
        return Why.TOO_MANY_DICE
    return Objection.NOT_ON_A_D6 if own and own.values[0] not in FACES else None


def no_player_is_awaited(fight: Fight) -> bool:
    return not rollers(fight)


def party_rolled_higher(fight: Fight) -> bool:
    return fight.numbers[Side.PARTY] > fight.numbers[Side.FOES]


def foes_rolled_higher(fight: Fight) -> bool:
    return not party_rolled_higher(fight)


def pick_up_the_dice(fight: Fight, move: Move) -> None:
    forget_numbers(fight, keep=fight.set_by_hand)
    fight.set_by_hand = []


def roll(fight: Fight, move: Move) -> None:
    if move.own_dice:
        fight.numbers[Side.PARTY.value] = list(move.own_dice.values)
    typed = move.own_dice is not None
    while True:
        for side in Side:
            fight.numbers.setdefault(side.value, [fight.initiative_dice(side.value, "d6").roll(6)])
        [ours], [theirs] = fight.numbers[Side.PARTY], fight.numbers[Side.FOES]
        fight.tell(SidesRolled(ours, theirs, typed))
        if ours != theirs:
            return
        fight.numbers, typed = {}, False


def set_number(fight: Fight, named: list[Creature], numbers: list[int]) -> None:
    if len(numbers) > 1:
        raise Refused(Why.TOO_MANY_NUMBERS, named)
    if numbers[0] not in FACES:
        raise Refused(Objection.NOT_ON_A_D6)
    if fight.round and fight.phase is Phase.TURNS:
        raise Refused(Objection.SIDES_HAVE_ROLLED)
    for creature in named:
        entries.set_by_hand(fight, creature.side.value, numbers)


def chance_party_opens(fight: Fight) -> Fraction:
    """Of the next roll. A tie throws both dice afresh, which is an even chance."""
    known = list(fight.numbers) if fight.phase is Phase.SEIZE else fight.set_by_hand
    ours, theirs = (fight.numbers.get(s, FACES) if s in known else FACES for s in Side)
    halves = [(a > b) + (a >= b) for a in ours for b in theirs]
    return Fraction(sum(halves), 2 * len(halves))


TEAM = System("team", (), entries.turn_for, set_number=set_number, one_rolls_for_all=True)
