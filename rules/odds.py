"""Exact chances, as fractions. Nothing here samples."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod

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
    outcomes = prod(sum(ways.values()) for ways in rollers)
    chances = [Fraction(0)] * len(rollers)
    for rank in {rank for ways in rollers for rank in ways}:
        below = [sum(n for r, n in ways.items() if r < rank) for ways in rollers]
        level = [ways.get(rank, 0) for ways in rollers]
        share: dict[tuple[int, int], Fraction] = {}
        for i in (i for i, ways in enumerate(level) if ways):
            if (below[i], level[i]) not in share:
                rivals = [pair for j, pair in enumerate(zip(below, level, strict=True)) if j != i]
                share[below[i], level[i]] = _share_of_the_top(rivals)
            chances[i] += level[i] * share[below[i], level[i]] / outcomes
    return chances


def _share_of_the_top(rivals: list[tuple[int, int]]) -> Fraction:
    # tied[k]: the ways in which k rivals are level and all the rest below.
    tied = [1]
    for below, level in rivals:
        if level:
            tied = [a * below + b * level for a, b in zip([*tied, 0], [0, *tied], strict=True)]
        else:
            tied = [ways * below for ways in tied]
    return sum((Fraction(ways, k + 1) for k, ways in enumerate(tied)), Fraction(0))
