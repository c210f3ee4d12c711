"""Behind the GM's screen: all that players must not see.

None of it is in the `Fight`, so nothing that is drawn from a fight can give it away. A hidden foe
is not a creature with a flag: it has no id, number or place until it is revealed.
"""

from dataclasses import dataclass, field, fields

from rules.creatures import Creature, Foes, HitPoints


@dataclass(slots=True)
class Declaration:
    """A turn declared ahead of time."""

    who: list[int]
    by: str
    text: str = ""
    private: bool = False
    # Declared for a kind: whichever of `who` are next to act.
    any_of: bool = False


@dataclass(slots=True)
class Screen:
    hidden: dict[int, Foes] = field(default_factory=dict)
    hp: dict[int, HitPoints] = field(default_factory=dict)
    declared: dict[int, Declaration] = field(default_factory=dict)
    # Counted apart from the fight's, so that a secret roll never shifts a public one.
    thrown: dict[str, int] = field(default_factory=dict)
    ac: dict[int, int] = field(default_factory=dict)

    def ac_of(self, creature: Creature) -> int | None:
        return self.ac.get(creature.id, creature.ac)

    def forget(self, creature: Creature) -> None:
        self.hp.pop(creature.id, None)
        self.ac.pop(creature.id, None)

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
            if key in getattr(was, shelf):
                getattr(self, shelf)[key] = getattr(was, shelf)[key]
            else:
                getattr(self, shelf).pop(key, None)
