"""Those who fight."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from rules.places.map import Spot
from rules.stats import NO_STATS, Maximum, Stats


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"


class Role(StrEnum):
    PC = "pc"
    ALLY = "ally"
    FOE = "foe"
    MINION = "minion"


class Life(StrEnum):
    WELL = "well"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


class Edge(IntEnum):
    DISADVANTAGE = -1
    NONE = 0
    ADVANTAGE = 1


class Wound(IntEnum):
    """All that players learn of a foe's hit points."""

    NONE = 0
    HURT = 1
    BLOODIED = 2
    NEAR_DEATH = 3


class Luck(IntEnum):
    NONE = 0
    HELD = 1
    PLEDGED = 2


DEATH_SAVES = 3
_Tally = Annotated[int, Meta(ge=0, le=DEATH_SAVES)]
_PARTY = (Role.PC, Role.ALLY)
ROLES = {Side.PARTY: _PARTY, Side.FOES: (Role.FOE, Role.MINION), None: (*Role,)}
_ON_THEIR_FEET = (Life.WELL, Life.DYING)


class Creature(Struct, eq=False, omit_defaults=True):
    id: int
    kind: str
    role: Role
    number: int = 0
    # Creatures of one group roll once and act as one, in systems that have entries.
    group: int = 0
    owner: str | None = None
    modifier: int = 0
    proficiency: int = 0
    edge: Edge = Edge.NONE
    turns: int = 1
    at_once: int = 1
    life: Life = Life.WELL
    timer: int | None = None
    # Successes and failures.
    death_saves: tuple[_Tally, _Tally] | None = None
    away: bool = False
    # Its player is away, but it fights on by a standing order.
    on_orders: bool = False
    # Left or removed, but remembered so that coming back gives no second roll or turn.
    gone: bool = False
    stand_in: bool = False
    luck: Luck = Luck.NONE
    # As far as players know them: all of the party's, and the running total that a foe was seen
    # to take. `Screen.stats` has everyone's. By a factory, so that empty ones all encode alike.
    stats: Stats = field(default_factory=lambda: NO_STATS)
    wound: Wound = Wound.NONE
    # A fixed place in the order, as a lair has. Such a foe does not keep a fight going.
    at: int | None = None
    # Who it is for good, whatever it is renamed. An undo may give its id to another, but never
    # this. It may hold a user's id, so it is never shown or exported.
    key: str = ""
    place: Spot | None = None
    # It has used its reaction since its latest turn began.
    reacted: bool = False

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind

    @property
    def side(self) -> Side:
        return Side.PARTY if self.role in _PARTY else Side.FOES

    @property
    def hidden(self) -> bool:
        return self.id < 0

    @property
    def is_out_of_time(self) -> bool:
        """By the rules they would be dead. Whether they are is for the GM to say."""
        return self.timer == 0 or (self.death_saves or (0, 0))[1] == DEATH_SAVES

    @property
    def standing(self) -> bool:
        """Able to take a turn. The dying are: theirs is when the timer runs down."""
        return self.life in _ON_THEIR_FEET and not self.gone and (not self.away or self.on_orders)


@dataclass(frozen=True, slots=True)
class Foes:
    """Foes as the GM described them, before they take the field."""

    kind: str
    count: int = 1
    minions: bool = False
    modifier: int = 0
    turns: int = 1
    at_once: int = 1
    # Each one's maximum, if they have any. All their other numbers are alike.
    hp: tuple[Maximum, ...] = ()
    stats: Stats = NO_STATS
    hidden: bool = False
    at: int | None = None
    # Where each one stands, in a save that has a map.
    places: tuple[Spot | None, ...] = ()

    @property
    def role(self) -> Role:
        return Role.MINION if self.minions else Role.FOE

    @staticmethod
    def like(foe: Creature, **but: Any) -> "Foes":
        how = foe.role is Role.MINION, foe.modifier, foe.turns, foe.at_once
        return replace(Foes(foe.kind, 1, *how, hidden=foe.hidden, at=foe.at), **but)
