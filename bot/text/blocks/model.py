"""What a stat block says. Formulas are kept as they can be typed, and words are English."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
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


class Until(StrEnum):
    """The start or the end of someone's next turn."""

    TARGETS_START = auto()
    TARGETS_END = auto()
    OWN_START = auto()
    OWN_END = auto()


@dataclass(frozen=True, slots=True)
class Part:
    dice: str
    type: str = ""


def formula(damage: tuple[Part, ...]) -> str:
    """As in `2d6+5[slashing]+1d8[fire]`, with brackets so that a label covers its whole part."""
    return "+".join(
        f"({part.dice})[{part.type}]"
        if part.type and not part.dice.isalnum()
        else f"{part.dice}[{part.type}]".removesuffix("[]")
        for part in damage
    )


@dataclass(frozen=True, slots=True)
class Effect:
    name: str
    rounds: int = 0
    until: Until | None = None
    # The save is rolled again as each of the bearer's turns ends.
    save_ends: bool = False
    # The largest size that it works on.
    up_to: str = ""


@dataclass(frozen=True, slots=True)
class Save:
    """Its damage and effects are those of a failure."""

    ability: str
    dc: int
    damage: tuple[Part, ...] = ()
    half: bool = False
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    section: Section = Section.ACTION
    # Damage with no bonus is an attack whose block gives none, as old-school ones often do not.
    bonus: int | None = None
    # These two come with a hit. Beside a bonus, so does the save.
    damage: tuple[Part, ...] = ()
    effects: tuple[Effect, ...] = ()
    save: Save | None = None
    # Other actions of the block that this one is made of, and how many of each: a multiattack.
    routine: tuple[tuple[str, int], ...] = ()
    melee: bool = False
    magical: bool = False
    # The lowest face of a d6 that brings it back.
    recharge: int = 0
    per_day: int = 0
    # The heading whose recharge or uses it shares with others, as two breaths do.
    shares: str = ""
    # In legendary uses.
    cost: int = 0
    # The block says more of it than is here.
    more: bool = False


@dataclass(frozen=True, slots=True)
class Defence:
    type: str
    only_nonmagical: bool = False


@dataclass(frozen=True, slots=True)
class Block:
    name: str
    hp: str = ""
    ac: int | None = None
    initiative: int | None = None
    size: str = ""
    # By ability. One that the block does not give is absent, and not 0.
    saves: dict[str, int] = field(default_factory=dict)
    resistances: tuple[Defence, ...] = ()
    immunities: tuple[Defence, ...] = ()
    vulnerabilities: tuple[Defence, ...] = ()
    condition_immunities: tuple[str, ...] = ()
    magic_resistance: bool = False
    legendary_resistance: int = 0
    legendary_uses: int = 0
    actions: tuple[Action, ...] = ()
    # What is left to the GM: actions and traits by name, and defences in the block's words.
    unread: tuple[str, ...] = ()
    unread_traits: tuple[str, ...] = ()
    unread_defences: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A trait or an action as it is printed. Its heading is a name, and any notes in brackets."""

    section: Section
    heading: str
    text: str

    @property
    def name(self) -> str:
        return self.heading.partition("(")[0].strip()
