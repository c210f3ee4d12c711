"""What a creature knows how to do to others: a roll to hit, a saving throw, or several in a row."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from rules import limits

Name = Annotated[str, Meta(max_length=limits.NAME)]
# A formula as `rules.notation` spells it. Its labels are the types of damage: `1d8+3[fire]`.
Spelt = Annotated[str, Meta(max_length=2 * limits.ROLL)]
Few = Annotated[int, Meta(ge=0, le=limits.ATTACKS_AT_ONCE)]


class Ability(StrEnum):
    STR = auto()
    DEX = auto()
    CON = auto()
    INT = auto()
    WIS = auto()
    CHA = auto()


class Size(StrEnum):
    TINY = auto()
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()
    HUGE = auto()
    GARGANTUAN = auto()

    def exceeds(self, other: "Size") -> bool:
        return list(Size).index(self) > list(Size).index(other)


class Ends(StrEnum):
    """At the start or the end of the next turn of the target, or of the attacker."""

    TARGETS_START = auto()
    TARGETS_END = auto()
    OWN_START = auto()
    OWN_END = auto()


class Affects(StrEnum):
    AC = auto()
    HIT = auto()
    DAMAGE = auto()
    SAVES = auto()
    # Attacks at the bearer.
    AGAINST = auto()
    RESIST = auto()
    IMMUNE = auto()
    VULNERABLE = auto()


# Up to 20 dice, a number, or both.
MODIFYING = r"(?:[+-](?:(?:1?[1-9]|[12]0)d[1-9][0-9]{0,2}(?:[+-][0-9]{1,3})?|[0-9]{1,3}))?"


class Modifier(Struct, frozen=True, omit_defaults=True):
    """One thing that an effect does to its bearer's numbers."""

    to: Affects
    amount: Annotated[str, Meta(pattern=rf"^{MODIFYING}\Z")] = ""
    edge: Annotated[int, Meta(ge=-1, le=1)] = 0
    # A type of damage, or the one ability whose saves it is for.
    of: Annotated[str, Meta(pattern=r"^\w{0,20}\Z")] = ""
    only_nonmagical: bool = False

    def __post_init__(self) -> None:
        # Each of these raises if a file holds what could not be typed.
        if self.to is Affects.AC:
            int(self.amount)
        if self.to is Affects.SAVES and self.of:
            Ability(self.of)


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=limits.MODIFIERS)]
# The save that ends an effect, and its DC.
Escape = tuple[Ability, Annotated[int, Meta(ge=1, le=limits.DC)]]


class Rider(Struct, frozen=True, omit_defaults=True):
    """An effect that an attack leaves on its target."""

    name: Name
    rounds: Annotated[int, Meta(ge=0, le=limits.NUMBER)] = 0
    until: Ends | None = None
    # The save is rolled again as each of the bearer's turns ends.
    save_ends: bool = False
    # The largest size that it works on.
    up_to: Size | None = None
    modifiers: Modifiers = ()
    # A save of its own that ends it, in place of the attack's.
    escape: Escape | None = None
    concentration: bool = False


Riders = Annotated[tuple[Rider, ...], Meta(max_length=limits.RIDERS)]


class Save(Struct, frozen=True, omit_defaults=True):
    """A saving throw. Its damage and effects are those of a failure."""

    ability: Ability
    dc: Annotated[int, Meta(ge=1, le=limits.DC)]
    damage: Spelt = ""
    half: bool = False
    effects: Riders = ()
    # Even as one part of a multiattack, it is called for from all the targets.
    for_all: bool = False


class Attack(Struct, frozen=True, omit_defaults=True):
    """Only one with a name is remembered."""

    name: Name = ""
    # Damage with no roll to hit is an attack whose bonus is unknown, and so the GM's call.
    to_hit: Spelt = ""
    damage: Spelt = ""
    note: Spelt = ""
    # The lowest natural roll that is a critical hit.
    crit_from: Annotated[int, Meta(ge=2, le=20)] = 20
    # The rolls to hit that follow the first, as in `+9/+4`.
    further: Annotated[tuple[Spelt, ...], Meta(max_length=limits.ROLL)] = ()
    # Like the damage, these come with a hit. Beside a roll to hit, so does the save.
    effects: Riders = ()
    save: Save | None = None
    # The creature's other attacks that this one is made of, and how many of each: a multiattack.
    routine: Annotated[tuple[tuple[Name, Few], ...], Meta(max_length=limits.ACTIONS)] = ()
    magic: bool = False
    melee: bool = False
    # The lowest face of a d6 that brings it back.
    recharge: Annotated[int, Meta(ge=0, le=6)] = 0
    per_day: Annotated[int, Meta(ge=0, le=limits.NUMBER)] = 0
    # The name under which it shares its recharge or its uses with others, as two breaths do.
    shares: Name = ""
    # In legendary uses.
    cost: Few = 0
    # Its stat block says more of it than is here.
    more: bool = False

    @property
    def pool(self) -> str:
        """What its recharge or its daily uses are counted under."""
        return self.shares or self.name

    @property
    def is_aimed(self) -> bool:
        """Whether it starts with a roll to hit."""
        return bool(self.to_hit or self.damage)

    @property
    def takes_all(self) -> bool:
        return bool(self.save and self.save.for_all)

    @property
    def is_an_area(self) -> bool:
        """Whether it is only a save, which any number of targets may be called on for."""
        return bool(self.save) and not self.is_aimed
