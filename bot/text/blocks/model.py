"""What a stat block says: a creature's `Stats`, and what could not be made into any."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.attacks import Ability, Size
from rules.stats import NO_STATS, Stats

ABILITIES = tuple(map(str, Ability))
SIZES = tuple(map(str, Size))
PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant"),
    "thunder",
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "paralysed", "petrified", "poisoned", "prone", "restrained", "stunned"),
    "unconscious",
)


class Section(StrEnum):
    TRAIT = auto()
    ACTION = auto()
    BONUS = auto()
    REACTION = auto()
    LEGENDARY = auto()
    # A lair's, a mythic phase's and the like, which are named and never read.
    OTHER = auto()


class Block(Struct, frozen=True, omit_defaults=True):
    """As it is kept in a bestiary too."""

    name: str
    # A number, or dice.
    hp: str = ""
    initiative: int | None = None
    stats: Stats = NO_STATS
    # What is left to the GM: actions and traits by name, and defences in the block's words.
    unread: tuple[str, ...] = ()
    unread_traits: tuple[str, ...] = ()
    unread_defences: tuple[str, ...] = ()

    def having(self, **stats: Any) -> "Block":
        return replace(self, stats=replace(self.stats, **stats))


def headed(name: str, hp: str, initiative: int | None, size: str, saves: dict[str, int]) -> Block:
    """With the numbers at its top."""
    bonuses = {a: saves[a] for a in Ability if a in saves and abs(saves[a]) <= limits.SAVE_BONUS}
    stats = Stats(saves=bonuses, size=Size(size) if size in SIZES else None)
    return Block(name, hp, initiative, stats)


def formula(parts: list[tuple[str, str]]) -> str:
    """Of dice and their types: `2d6+5[slashing]+1d8[fire]`. A label covers one run of dice."""
    return "+".join(
        f"({dice})[{type}]" if type and re.search(r"[-+]\d*d", dice) else f"{dice}[{type}]"
        for dice, type in parts
    ).replace("[]", "")


def to_hit(bonus: int | None) -> str:
    return "" if bonus is None else f"1d20{bonus:+}"


@dataclass(frozen=True, slots=True)
class Entry:
    """A trait or an action as it is printed. Its heading is a name, and any notes in brackets."""

    section: Section
    heading: str
    text: str

    @property
    def name(self) -> str:
        return self.heading.partition("(")[0].strip()
