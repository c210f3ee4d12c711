"""An order that runs from the highest entry down, in which each may drop back once a round.

A system says how its entries rank. All that follows from that is the same in every one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import auto
from itertools import takewhile
from typing import Self

from msgspec import field

from rules import entries, together, turns
from rules.creatures import Creature, Side
from rules.entries import Entry
from rules.fight import Event, Fight, Move
from rules.memory import ByKey, Key, Memory
from rules.refusals import Reason, Why


class Objection(Reason):
    HAS_DROPPED_BACK = auto()
    NO_ONE_TO_FOLLOW = auto()


class Passes(Memory):
    """The system's memory is this, or extends it."""

    # This round's, in the order made: the entry that each passer dropped behind.
    behind: ByKey[Key] = field(default_factory=dict)

    def in_a_new_round(self) -> Self:
        return type(self)()


@dataclass
class DroppedBack(Event):
    who: list[Creature]
    behind: list[Creature]


def up(fight: Fight) -> list[Creature]:
    return [c for entry in entries.by_keys(fight, fight.called) for c in entry.unspent(fight)]


def no_one_is_up(fight: Fight) -> bool:
    return not up(fight)


@dataclass(frozen=True)
class Ladder:
    # Those who stand and have a place, highest first.
    ranked: Callable[[Fight], list[Entry]]

    def order(self, fight: Fight) -> list[Entry]:
        order, passes = self.ranked(fight), fight.recall(Passes).behind
        by_key = {entry.key: entry for entry in order} if passes else {}
        for key, behind in passes.items():
            passer, ahead = by_key.get(key), by_key.get(behind)
            if passer and ahead and passer is not ahead:
                order.remove(passer)
                order.insert(order.index(ahead) + 1, passer)
        return order

    def call_the_next(self, fight: Fight, move: Move) -> None:
        fight.called = [self._waiting(fight)[0].key]

    def a_neighbour_may_go_too(self, fight: Fight) -> bool:
        return together.party_is_up(fight, up) and bool(self._uncalled_neighbours(fight))

    def call_the_neighbours(self, fight: Fight, move: Move) -> None:
        fight.called = fight.called + self._uncalled_neighbours(fight)

    def may_pass(self, fight: Fight, move: Move) -> Reason | None:
        entry = _called_with(fight, move.creature)
        if entry is None:
            return Why.NOT_UP
        if entry.key in fight.recall(Passes).behind:
            return Objection.HAS_DROPPED_BACK
        return None if self._next_after(fight, entry) else Objection.NO_ONE_TO_FOLLOW

    def may_pass_a_claim(self, fight: Fight, move: Move) -> Reason | None:
        return self.may_pass(fight, move) if fight.open_turn_of(move.creature) else Why.NOT_ACTING

    def drop_back(self, fight: Fight, move: Move) -> None:
        entry = _called_with(fight, move.creature)
        ahead = entry and self._next_after(fight, entry)
        assert entry and ahead
        if turn := fight.open_turn_of(move.creature):
            turns.release(fight, Move(turn=turn))
        fight.recall(Passes).behind[entry.key] = ahead.key
        fight.called = [key for key in fight.called if key != entry.key]
        fight.tell(DroppedBack(entry.members, ahead.members))

    def _waiting(self, fight: Fight) -> list[Entry]:
        return [entry for entry in self.order(fight) if entry.unspent(fight)]

    def _next_after(self, fight: Fight, entry: Entry) -> Entry | None:
        """Passing over any who are up beside it."""
        waiting = self._waiting(fight)
        behind = waiting[[other.key for other in waiting].index(entry.key) :]
        return next((other for other in behind if other.key not in fight.called), None)

    def _uncalled_neighbours(self, fight: Fight) -> list[str]:
        before_any_foe = takewhile(lambda entry: entry.side is Side.PARTY, self._waiting(fight))
        return [entry.key for entry in before_any_foe if entry.key not in fight.called]


def _called_with(fight: Fight, creature: Creature) -> Entry | None:
    called = entries.by_keys(fight, fight.called)
    return next((entry for entry in called if creature in entry.unspent(fight)), None)
