"""Popcorn order: no dice. Whoever ends a turn picks who is next."""

from enum import auto

from rules import entries, turns
from rules.creatures import Creature, Side
from rules.entries import Entry
from rules.fight import Fight, Move, Turn
from rules.memory import Memory, Several
from rules.refusals import Reason
from rules.system import System


class Picks(Memory):
    # The creature that picks, and the group that acted last. 0 is none.
    picker: int = 0
    last: int = 0
    # Every group that has had a turn, the one whose turn is longest ago first.
    history: Several[int] = []


class Objection(Reason):
    PICKS_ITSELF = auto()


def picker(fight: Fight) -> list[Creature]:
    """Whose player picks; no one's, if it falls to the GM."""
    found = fight.find([fight.recall(Picks).picker])
    return [c for c in found if c.standing and c.side is Side.PARTY]


def candidates(fight: Fight) -> list[Creature]:
    """Those yet to act, less whoever ended the last round while there is anyone else to open."""
    waiting = fight.yet_to_act()
    barred = 0 if fight.current_round.turns else fight.recall(Picks).last
    return [c for c in waiting if c.group != barred] or waiting


def longest_waiting(fight: Fight) -> Creature:
    """Of those who have had no turn, the first in the roster."""
    place = {group: place for place, group in enumerate(fight.recall(Picks).history)}
    return min(candidates(fight), key=lambda c: place.get(c.group, -1))


def up(fight: Fight) -> list[Creature]:
    return [c for entry in entries.by_keys(fight, fight.called) for c in entry.unspent(fight)]


def no_one_is_up(fight: Fight) -> bool:
    return not up(fight)


def one_entry_is_left(fight: Fight) -> bool:
    waiting = fight.yet_to_act()
    return len({c.group for c in waiting}) == 1 and len(_entries_left(fight, waiting[0])) == 1


def may_pick(fight: Fight, move: Move) -> Reason | None:
    if why := turns.is_unspent(fight, move):
        return why
    return None if fight.find(move.claim.who)[0] in candidates(fight) else Objection.PICKS_ITSELF


def pick(fight: Fight, move: Move) -> None:
    fight.called = [entries.key_of(fight.find(move.claim.who)[0], move.claim.slot)]


def pick_the_longest_waiting(fight: Fight, move: Move) -> None:
    fight.called = [_entries_left(fight, longest_waiting(fight))[0].key]


def force(fight: Fight, move: Move) -> None:
    pick(fight, move)
    turns.begin_turn(fight, move)


def end_turn(fight: Fight, move: Move) -> None:
    turn = turns.closing(fight, move)
    fight.recall(Picks).picker = turn.who[0]
    _note_the_turn(fight, turn)
    turns.end_turn(fight, move)


def skip_turn(fight: Fight, move: Move) -> None:
    # Whoever had to be skipped would hold up the pick as well.
    fight.recall(Picks).picker = 0
    _note_the_turn(fight, move.claim)
    turns.skip_turn(fight, move)


def forget_the_pick(fight: Fight, move: Move) -> None:
    fight.called = []


def open_the_round(fight: Fight, move: Move) -> None:
    picks, groups = fight.recall(Picks), {c.group for c in fight.creatures}
    picks.history = [group for group in picks.history if group in groups]
    forget_the_pick(fight, move)


def _note_the_turn(fight: Fight, turn: Turn) -> None:
    group = fight.find(turn.who)[0].group
    picks = fight.recall(Picks)
    picks.last = group
    picks.history = [*(other for other in picks.history if other != group), group]
    fight.called = []


def _entries_left(fight: Fight, creature: Creature) -> list[Entry]:
    return [entry for entry in entries.of_group(fight, [creature]) if entry.unspent(fight)]


POPCORN = System("popcorn", (), entries.turn_for, memory=Picks)
