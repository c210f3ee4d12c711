"""Behind the GM's screen: all that players must not see.

None of it is in the `Fight`, so nothing that is drawn from a fight can give it away.
"""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from hashlib import blake2b
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from rules.actions import Action
from rules.creatures import Creature, Life, Side
from rules.failures import Failure
from rules.fight import Effect, Fight
from rules.stats import NO_STATS, Reactions, Stats

# Every other shelf is keyed by a creature's id.
_NOT_BY_CREATURE = ("shared", "declared", "thrown")
# What differs from one of a kind to the next.
_OWN = ("hp", "damage", "ac", "counters", "spent", "recharged")


class When(StrEnum):
    """Which turns a declaration is for. The two that last are standing orders."""

    ONCE = "once"
    # Every turn of this fight.
    ALWAYS = "always"
    # Any turn that would be skipped, in this fight or a later one.
    LATE = "late"
    # It could not be played, and its words wait for the end of the turn that is open.
    KEPT = "kept"


@dataclass(slots=True)
class Declaration:
    """A turn declared ahead of time."""

    who: list[int]
    by: str
    text: str = ""
    private: bool = False
    # Declared for a kind: whichever of `who` are next to act.
    any_of: bool = False
    actions: tuple[Action, ...] = ()
    # Made for one who was already dying, and so meant for a dying turn.
    while_down: bool = False
    when: When = When.ONCE
    # An order for a whole kind of foe takes in those of it who arrive after this id.
    joins_after: int | None = None

    @property
    def is_an_order(self) -> bool:
        return self.when in (When.ALWAYS, When.LATE)

    @property
    def is_whole(self) -> bool:
        """Whether it can be played to its end, or only claimed."""
        return bool(self.text or self.actions)


class Held(Struct, frozen=True, omit_defaults=True):
    """A foe's stats as they are stored: its own, and the key to those that it shares."""

    own: Stats = NO_STATS
    shared: str = ""


@dataclass(slots=True)
class Screen:
    foes: dict[int, Held] = field(default_factory=dict)
    # By a hash of the stats themselves, so that a horde's attacks are stored once.
    shared: dict[str, Stats] = field(default_factory=dict)
    # Their ids are below zero, so that no id in the fight tells of them.
    hidden: dict[int, Creature] = field(default_factory=dict)
    declared: dict[int, Declaration] = field(default_factory=dict)
    # The party's. A foe's are among its stats.
    reactions: dict[int, Reactions] = field(default_factory=dict)
    failures: dict[int, tuple[Failure, ...]] = field(default_factory=dict)
    # Counted apart from the fight's, so that a secret roll never shifts a public one.
    thrown: dict[str, int] = field(default_factory=dict)
    # Those of hidden foes.
    effects: dict[int, list[Effect]] = field(default_factory=dict)

    def stats(self, creature: Creature) -> Stats:
        """Anyone's: the party's are on the creature, for all to see, and a foe's are here."""
        return creature.stats if creature.side is Side.PARTY else self.of_foe(creature.id)

    def update(self, creature: Creature, **changes: Any) -> None:
        held = self.foes.get(creature.id)
        if held and held.shared and creature.side is Side.FOES and changes.keys() <= set(_OWN):
            # So a wound does not encode and hash all of a monster's actions again.
            self.foes[creature.id] = Held(replace(held.own, **changes), held.shared)
        else:
            self.put(creature, replace(self.stats(creature), **changes))

    def put(self, creature: Creature, stats: Stats) -> None:
        if creature.side is Side.PARTY:
            creature.stats = stats
        else:
            self.shelve(creature.id, stats)

    def of_foe(self, foe: int) -> Stats:
        if (held := self.foes.get(foe)) is None:
            return NO_STATS
        shared = self.shared.get(held.shared)
        return replace(shared, **_own(held.own)) if shared else held.own

    def shelve(self, foe: int, stats: Stats) -> None:
        shared, key = replace(stats, **_own(NO_STATS)), ""
        if shared != NO_STATS:
            key = blake2b(json.encode(shared), digest_size=8).hexdigest()
            self.shared[key] = shared
        before, self.foes[foe] = self.foes.get(foe, Held()), Held(Stats(**_own(stats)), key)
        if stats == NO_STATS:
            del self.foes[foe]
        if before.shared not in ("", key):
            self._drop_unless_shared(before.shared)

    def lurking(self) -> list[Creature]:
        """The hidden foes who are alive, in the order of their coming."""
        foes = (self.hidden[foe] for foe in sorted(self.hidden, reverse=True))
        return [foe for foe in foes if foe.life is not Life.DEAD]

    def find(self, fight: Fight, ids: list[int]) -> list[Creature]:
        """In the open or hidden."""
        return fight.find(ids) + [self.hidden[i] for i in ids if i in self.hidden]

    def forget(self, creature: Creature) -> None:
        self.shelve(creature.id, NO_STATS)
        self.hidden.pop(creature.id, None)
        self.effects.pop(creature.id, None)

    def between_fights(self, party: set[int]) -> "Screen":
        """No secret outlives its fight, but for what the party do when their players are away."""
        late = {
            key: order
            for key, order in self.declared.items()
            if order.when is When.LATE and party.issuperset(order.who)
        }
        reactions = {who: own for who, own in self.reactions.items() if who in party}
        return Screen(declared=late, reactions=reactions)

    def keep_only(self, creature_ids: set[int]) -> None:
        """An id that an undo has freed must not bring its secrets to the next who takes it."""
        for shelf in fields(self):
            if shelf.name not in _NOT_BY_CREATURE:
                held = getattr(self, shelf.name)
                for key in held.keys() - creature_ids - self.hidden.keys():
                    del held[key]
        for key in self.shared.keys() - {held.shared for held in self.foes.values()}:
            del self.shared[key]

    def _drop_unless_shared(self, key: str) -> None:
        if all(held.shared != key for held in self.foes.values()):
            self.shared.pop(key, None)


def _own(stats: Stats) -> dict[str, Any]:
    return {name: getattr(stats, name) for name in _OWN}
