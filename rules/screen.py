"""Behind the GM's screen: all that players must not see.

None of it is in the `Fight`, so nothing that is drawn from a fight can give it away. A hidden foe
is not a creature with a flag: it has no id, number or place until it is revealed.
"""

from dataclasses import dataclass, field, fields

from rules.attacks import Strike
from rules.counters import Counter, Counters
from rules.creatures import Creature, Foes, HitPoints
from rules.reverting import reverted

# Every other shelf is keyed by a creature's id.
_NOT_BY_CREATURE = ("hidden", "declared", "thrown")


@dataclass(slots=True)
class Declaration:
    """A turn declared ahead of time."""

    who: list[int]
    by: str
    text: str = ""
    private: bool = False
    # Declared for a kind: whichever of `who` are next to act.
    any_of: bool = False
    strikes: tuple[Strike, ...] = ()
    # Made for one who was already dying, and so meant for a dying turn.
    while_down: bool = False

    @property
    def is_whole(self) -> bool:
        """Whether it can be played to its end, or only claimed."""
        return bool(self.text or self.strikes)


@dataclass(slots=True)
class Screen:
    hidden: dict[int, Foes] = field(default_factory=dict)
    hp: dict[int, HitPoints] = field(default_factory=dict)
    declared: dict[int, Declaration] = field(default_factory=dict)
    # Counted apart from the fight's, so that a secret roll never shifts a public one.
    thrown: dict[str, int] = field(default_factory=dict)
    ac: dict[int, int] = field(default_factory=dict)
    counters: dict[int, dict[str, Counter]] = field(default_factory=dict)
    # What foes with no hit points have taken unseen.
    damage: dict[int, int] = field(default_factory=dict)

    def damage_of(self, creature: Creature) -> int:
        return creature.damage + self.damage.get(creature.id, 0)

    def ac_of(self, creature: Creature) -> int | None:
        return self.ac.get(creature.id, creature.ac)

    def counters_of(self, creature: Creature) -> Counters:
        return tuple(self.counters.get(creature.id, {}).values()) or creature.counters

    def forget(self, creature: Creature) -> None:
        self.hp.pop(creature.id, None)
        self.ac.pop(creature.id, None)
        self.damage.pop(creature.id, None)
        self.counters.pop(creature.id, None)

    def clear(self) -> None:
        for shelf in fields(self):
            getattr(self, shelf.name).clear()

    def differences(self, other: "Screen") -> set[tuple[str, object]]:
        found = set()
        for shelf in fields(self):
            mine, theirs = getattr(self, shelf.name), getattr(other, shelf.name)
            found |= {(shelf.name, k) for k in mine | theirs if mine.get(k) != theirs.get(k)}
        return found

    def revert(self, was: "Screen", became: "Screen") -> None:
        """Take back one change, and leave alone whatever else has changed since."""
        for shelf, key in sorted(was.differences(became)):
            value = reverted(shelf, *(getattr(one, shelf).get(key) for one in (was, became, self)))
            if value is None:
                getattr(self, shelf).pop(key, None)
            else:
                getattr(self, shelf)[key] = value

    def keep_only(self, creature_ids: set[int]) -> None:
        """An id that an undo has freed must not bring its secrets to the next who takes it."""
        for shelf in fields(self):
            if shelf.name not in _NOT_BY_CREATURE:
                held = getattr(self, shelf.name)
                for key in held.keys() - creature_ids:
                    del held[key]
