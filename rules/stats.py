"""A creature's numbers, whoever it is and wherever they are kept.

The bounds on these fields are checked whenever they are read, from the store or from a file.
"""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct, structs

from rules import limits
from rules.attacks import Ability, Attack, Name, Size, Spelt
from rules.counters import Counters, at_full_strength

Points = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Maximum = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Bonus = Annotated[int, Meta(ge=-limits.SAVE_BONUS, le=limits.SAVE_BONUS)]
Attacks = Annotated[tuple[Attack, ...], Meta(max_length=limits.ACTIONS)]


class HitPoints(Struct, frozen=True, omit_defaults=True):
    now: Points
    most: Maximum
    # Temporary ones, which go first.
    temp: Points = 0

    def __post_init__(self) -> None:
        if self.now > self.most:
            raise ValueError("more hit points than the maximum")

    def moved(self, by: int) -> "HitPoints":
        absorbed = min(self.temp, max(0, -by))
        now = max(0, min(self.most, self.now + by + absorbed))
        return HitPoints(now, self.most, self.temp - absorbed)


class Guard(StrEnum):
    RESIST = auto()
    IMMUNE = auto()
    VULNERABLE = auto()


class Defence(Struct, frozen=True, omit_defaults=True):
    # Of damage, in English if it is one that we know.
    type: Name
    kind: Guard = Guard.RESIST
    only_nonmagical: bool = False


class Reaction(Struct, frozen=True, omit_defaults=True):
    """What a creature does by itself when it is hit, or when an enemy walks away."""

    name: Name
    # Added to its armour class, if that turns the hit into a miss.
    ac: Annotated[int, Meta(ge=0, le=limits.AC)] = 0
    # It halves the hit's damage.
    half: bool = False
    # The counter of which it spends one.
    uses: Name | None = None
    # It is the creature's attack of that name, made at an enemy who leaves the cells beside it.
    attack: bool = False


Reactions = Annotated[tuple[Reaction, ...], Meta(max_length=limits.REACTIONS)]


class Stats(Struct, frozen=True, omit_defaults=True):
    """Read and changed through the `Screen`, which knows whose are secret."""

    hp: HitPoints | None = None
    # The running total of someone with no hit points.
    damage: Points = 0
    ac: Annotated[int, Meta(ge=0, le=limits.AC)] | None = None
    counters: Counters = ()
    # How often each limited attack has been made, by `shares` or else by name; and the turn in
    # which they last had their chance to recharge, as the round and how many turns it had taken.
    spent: Annotated[dict[Name, Points], Meta(max_length=2 * limits.ACTIONS)] = {}
    recharged: tuple[int, int] | None = None

    # The rest is alike for a whole kind, as a rule. A save that is not here is unknown, not 0.
    saves: dict[Ability, Bonus] = {}
    defences: Annotated[tuple[Defence, ...], Meta(max_length=limits.DEFENCES)] = ()
    # Conditions that cannot be put on it, in English.
    immune_to: Annotated[tuple[Name, ...], Meta(max_length=limits.DEFENCES)] = ()
    magic_resistance: bool = False
    # What its hit points were rolled with, for more of its kind.
    hit_dice: Spelt = ""
    size: Size | None = None
    attacks: Attacks = ()
    # A foe's. The party's are secret too, and so are in the screen.
    reactions: Reactions = ()

    def times_made(self, attack: Attack) -> int:
        return self.spent.get(attack.pool, 0)

    def rested(self) -> "Stats":
        """For others of the kind, who bring their own hit points."""
        counters = at_full_strength(self.counters)
        return structs.replace(self, hp=None, damage=0, counters=counters, spent={}, recharged=None)


NO_STATS = Stats()
