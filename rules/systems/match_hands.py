"""The numbers that an entry may come to hold under match, and the exact odds that they give."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import prod

from rules import odds
from rules.creatures import Edge

FACES = range(1, 21)
# Each set of numbers, with how many equally likely ways there are to roll it.
Hands = tuple[tuple[tuple[int, ...], int], ...]


def face_of(number: int) -> int:
    return max(1, min(20, number))


@lru_cache(256)
def rolled(dice: str, edge: Edge, modifier: int) -> Hands:
    if dice == "2":
        return tuple(((a + modifier, b + modifier), 1) for a, b in combinations(FACES, 2))
    return tuple(((face + modifier,), ways) for face, ways in odds.D20[edge].items())


def chances_to_be_up(hands: list[Hands]) -> list[Fraction]:
    """Under miss=highest: called by the die, or else holding the top number; ties included."""
    # By identity, since those who roll alike share their hands, which are long to compare.
    kinds = {id(kind): _Tops(kind) for kind in hands}
    counts = Counter(map(id, hands))
    outcomes = prod(kind.size ** counts[key] for key, kind in kinds.items())
    wins = dict.fromkeys(kinds, 0)
    for face in FACES:
        missing = {key: kind.missing(face) for key, kind in kinds.items()}
        for key, tops in missing.items():
            wins[key] += (kinds[key].size - sum(tops.values())) * outcomes // kinds[key].size
        if not all(missing.values()):
            continue
        # No top number wins that is under another's least.
        least = max(min(tops) for tops in missing.values())
        under = {k: sum(n for top, n in tops.items() if top < least) for k, tops in missing.items()}
        for top in sorted({top for tops in missing.values() for top in tops if top >= least}):
            level = [(key, tops[top]) for key, tops in missing.items() if top in tops]
            for key, ways in level:
                under[key] += ways
            all_under = prod(ways ** counts[key] for key, ways in under.items())
            for key, ways in level:
                wins[key] += ways * all_under // under[key]
    return [Fraction(wins[id(kind)], outcomes * len(FACES)) for kind in hands]


class _Tops:
    """The ways in which an entry can come to each top number."""

    def __init__(self, hands: Hands) -> None:
        self.all: dict[int, int] = defaultdict(int)
        self.by_face: dict[int, dict[int, int]] = {face: defaultdict(int) for face in FACES}
        faces = {number: face_of(number) for number in {n for hand, _ in hands for n in hand}}
        for hand, ways in hands:
            self.all[top := max(hand)] += ways
            for face in {faces[hand[0]], faces[hand[-1]]}:
                self.by_face[face][top] += ways
        self.size = sum(self.all.values())

    def missing(self, face: int) -> dict[int, int]:
        """Leaving out the hands that this face would call."""
        called = self.by_face[face]
        return {top: n for top, ways in self.all.items() if (n := ways - called.get(top, 0))}
