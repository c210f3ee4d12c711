"""Savage Worlds and its kin: each round every entry is dealt a card, and the highest goes first."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from msgspec import field

from rules import entries, odds
from rules.creatures import Creature, Edge
from rules.dice import Card, Deck
from rules.entries import Entry
from rules.events import Rolled
from rules.fight import Event, Fight, Move
from rules.ladder import Ladder, Passes
from rules.memory import ByKey
from rules.system import System

# Cards count up from the 2♣, through the suits and then the ranks, to the A♠ and the two jokers.
JOKER = 52


class Hands(Passes):
    deck: Deck = field(default_factory=Deck)
    # This round's, by entry, in the order dealt.
    held: ByKey[Card] = {}
    joker_is_out: bool = False

    def in_a_new_round(self) -> Self:
        return type(self)(deck=Deck() if self.joker_is_out else self.deck)


class Hand(NamedTuple):
    entry: Entry
    drawn: list[int]
    kept: int


@dataclass
class Dealt(Rolled):
    hands: list[Hand]


class RanOut(Event):
    pass


class JokerIsOut(Event):
    pass


def _ranked(fight: Fight) -> list[Entry]:
    held = fight.recall(Hands).held
    # The sort is stable, so equal cards stay in the order dealt.
    return entries.by_keys(fight, sorted(held, key=lambda key: -min(held[key], JOKER)))


LADDER = Ladder(_ranked)


def someone_lacks_a_card(fight: Fight) -> bool:
    return bool(_undealt(fight))


def open_the_order(fight: Fight, move: Move) -> None:
    fight.called = []


def deal(fight: Fight, move: Move) -> None:
    hands = fight.recall(Hands)
    waiting = sorted(_undealt(fight), key=lambda entry: (entry.leader.key, entry.slot))
    sources = {entry: fight.initiative_dice(_seat(entry.leader), "card") for entry in waiting}
    # The order of the deal settles equal cards, so it is by lot.
    waiting.sort(key=lambda entry: sources[entry].roll(10**9))
    dealt, ran_out = [], False
    for entry in waiting:
        drawn: list[int] = []
        for _ in range(_cards_for(entry)):
            if hands.deck.is_empty:
                hands.deck.shuffle(but=[*hands.held.values(), *drawn])
                ran_out = True
            drawn.append(hands.deck.draw(sources[entry]))
        kept = min(drawn) if entry.leader.edge is Edge.DISADVANTAGE else max(drawn)
        hands.held[entry.key] = kept
        dealt.append(Hand(entry, drawn, kept))
    if ran_out:
        fight.tell(RanOut())
    fight.tell(Dealt(dealt))
    if not hands.joker_is_out and any(max(hand.drawn) >= JOKER for hand in dealt):
        hands.joker_is_out = True
        fight.tell(JokerIsOut())


def chances_to_open(fight: Fight) -> list[tuple[Entry, Fraction]]:
    """From a full deck. Turn the dealt cards over from the highest down: the first entry whose
    kept card shows has won, which under disadvantage takes both of its cards.
    """
    everyone = entries.standing(fight)
    odds.within_reach(len(everyone))
    hindered = Counter(entry.leader.edge for entry in everyone)[Edge.DISADVANTAGE]
    face_down = sum(map(_cards_for, everyone))
    undecided, for_a_card, for_the_hindered = Fraction(1), Fraction(0), Fraction(0)
    for half_shown in range(min(hindered + 1, face_down)):
        each = undecided / (face_down - half_shown)
        for_a_card += each
        for_the_hindered += each * half_shown
        undecided = each * 2 * (hindered - half_shown)
    return [
        (entry, for_the_hindered / hindered)
        if entry.leader.edge is Edge.DISADVANTAGE
        else (entry, for_a_card * _cards_for(entry))
        for entry in everyone
    ]


def _undealt(fight: Fight) -> list[Entry]:
    held = fight.recall(Hands).held
    return [entry for entry in entries.standing(fight) if entry.key not in held]


def _cards_for(entry: Entry) -> int:
    return 2 if entry.leader.edge else 1


def _seat(creature: Creature) -> str:
    """A player's cards are the player's, so swapping one character for another buys no new one."""
    return creature.key.rpartition("#")[0] or creature.key


CARDS = System("cards", (), entries.turn_for, memory=Hands)
