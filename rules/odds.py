"""Exact chances, as fractions. Nothing here samples."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod

from rules import limits
from rules.creatures import Edge
from rules.refusals import Refused, Why

# How many equally likely ways there are to reach each rank. Ranks compare as tuples.
Ways = dict[tuple[int, ...], int]


def _ways_to_keep(edge: Edge) -> Counter[int]:
    keep = min if edge is Edge.DISADVANTAGE else max
    return Counter(keep(faces) for faces in product(range(1, 21), repeat=2 if edge else 1))


D20 = {edge: _ways_to_keep(edge) for edge in Edge}


def within_reach(count: int) -> None:
    if count > limits.ODDS_ENTRIES:
        raise Refused(Why.TOO_MANY_FOR_ODDS)


def of_being_highest(rollers: Sequence[Ways]) -> list[Fraction]:
    """Each roller's chance of the highest rank, ties being settled by a fair roll-off."""
    within_reach(len(rollers))
    # Counted in parts that any tie can share out whole.
    parts = lcm(*range(1, len(rollers) + 1))
    wins, below = [0] * len(rollers), [0] * len(rollers)
    reaching: dict[tuple[int, ...], dict[int, int]] = {}
    for i, ways in enumerate(rollers):
        for rank, count in ways.items():
            reaching.setdefault(rank, {})[i] = count
    lowest_top = max((min(ways) for ways in rollers), default=())
    for rank, level in sorted(reaching.items()):
        if rank >= lowest_top:
            the_rest = prod(count for i, count in enumerate(below) if i not in level)
            shares = _shares_of_the_top([(below[i], count) for i, count in level.items()], parts)
            for i, count in level.items():
                wins[i] += the_rest * shares[below[i], count]
        for i, count in level.items():
            below[i] += count
    outcomes = prod(sum(ways.values()) for ways in rollers)
    return [Fraction(count, outcomes * parts) for count in wins]


def _shares_of_the_top(rivals: list[tuple[int, int]], parts: int) -> dict[tuple[int, int], int]:
    """For each rival, given as its ways of being below and level, its ways of winning."""
    # tied[k]: the ways in which k rivals are level and all the rest below.
    tied = [1]
    for below, level in rivals:
        tied = [a * below + b * level for a, b in zip([*tied, 0], [0, *tied], strict=True)]
    shares = {}
    for below, level in set(rivals):
        # Dividing this one out again, from the top down, leaves the same count for the others.
        share = others = 0
        for k in range(len(rivals), 0, -1):
            others = (tied[k] - others * below) // level
            share += others * (parts // k)
        shares[below, level] = level * share
    return shares
