"""Under match, each entry's chance of being drawn next."""

from dataclasses import replace
from fractions import Fraction

from msgspec import structs

from rules import entries, odds
from rules.entries import Entry
from rules.fight import Fight
from rules.systems import match_hands
from rules.systems.match import (
    DICE,
    MISS,
    TIEBREAK,
    TIES,
    Draws,
    called,
    first_of,
    live_faces,
    modifier_of,
    numbers_of,
    who_answers,
)
from rules.systems.match_hands import Hands


def chances_to_open(fight: Fight) -> list[tuple[Entry, Fraction]] | None:
    """Each entry's chance of being up after the next draw, if that can be known exactly.

    Where people choose among the tied, each of them counts as up, so the sum may pass 1.
    """
    if entries.unnumbered(fight):
        return _chances_before_numbers(fight) if MISS.of(fight) == "highest" else None
    fight = _after_the_called(fight)
    calls = [tied for tied in who_answers(fight).values() if tied]
    chance: dict[str, Fraction] = {}
    for tied in calls:
        share = len(tied) if TIEBREAK.of(fight) == "rolloff" else 1
        for entry in first_of(fight, tied):
            chance[entry.key] = chance.get(entry.key, 0) + Fraction(1, share * len(calls))
    return [(entry, chance.get(entry.key, Fraction(0))) for entry in entries.standing(fight)]


def _after_the_called(fight: Fight) -> Fight:
    """A copy in which the turns that come before the next draw are spent."""
    now = fight.current_round
    now = replace(now, spent=dict(now.spent), acting=None, beside=[])
    draws = fight.recall(Draws)
    draws = structs.replace(draws, used=dict(draws.used), last_turn=dict(draws.last_turn))
    later = replace(fight, current_round=now, memory={fight.system: draws})
    taken = [
        Entry(entries.key_of(who[0], turn.slot), who, turn.slot)
        for turn in fight.current_round.open_turns
        for who in [fight.find(turn.who)]
    ]
    tied = called(fight)
    if TIES.of(fight) == "one":
        tied = [] if any(e.key in fight.called for e in taken) else first_of(fight, tied)[:1]
    for entry in {entry.key: entry for entry in (*tied, *taken)}.values():
        faces = live_faces(fight, entry)
        face = draws.drawn if draws.drawn in faces else max(faces, default=0)
        draws.used[entry.key] = [*draws.used.get(entry.key, ()), face]
        draws.last_turn[entry.key] = fight.turns + 1
        for member in entry.members:
            now.spent[member.id] = [*now.spent.get(member.id, ()), entry.slot]
    return later


def _chances_before_numbers(fight: Fight) -> list[tuple[Entry, Fraction]]:
    everyone = entries.standing(fight)
    odds.within_reach(len(everyone))
    chances = match_hands.chances_to_be_up([_hands(fight, entry) for entry in everyone])
    return list(zip(everyone, chances, strict=True))


def _hands(fight: Fight, entry: Entry) -> Hands:
    if entry.key in fight.numbers:
        return ((tuple(numbers_of(fight, entry)), 1),)
    return match_hands.rolled(DICE.of(fight), entry.leader.edge, modifier_of(fight, entry))
