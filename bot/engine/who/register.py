"""The names in a fight, by how they look, so that no two can be taken for each other."""

from collections.abc import Iterable

from bot.text import confusables
from bot.text.spans import Refusal
from bot.text.tokens import plurals
from rules.creatures import Creature, Side
from rules.fight import Fight


class Register:
    """Made once for a command, which may bring on hundreds of kinds."""

    def __init__(
        self, fight: Fight, but: Iterable[Creature] = (), lurking: Iterable[Creature] = ()
    ) -> None:
        self._kinds: dict[str, str] = {}
        self._singulars: dict[str, str] = {}
        self._bearers: dict[str, Creature] = {}
        self._hidden: dict[str, list[Creature]] = {}
        for kind in fight.last_of_kind:
            self._know(kind)
        self.hide(lurking)
        spared = set(but)
        for creature in fight.creatures:
            if (not creature.gone or creature.owner) and creature not in spared:
                self._bearers |= dict.fromkeys(confusables.keys(creature.name), creature)

    def kind_for(self, typed: str) -> str:
        """More of a kind are numbered on, however its name is written this time."""
        keys = confusables.keys(typed)
        if any(c.side is Side.PARTY for c in map(self._bearers.get, keys) if c):
            raise taken(typed)
        return self.known_as(typed)

    def known_as(self, typed: str) -> str:
        keys = confusables.keys(typed)
        forms = [*map(self._kinds.get, (*keys, *plurals(keys[0]))), self._singulars.get(keys[0])]
        return next(filter(None, forms), typed)

    def enter(self, added: list[Creature]) -> None:
        self._know(added[0].kind)
        for creature in added:
            for key in confusables.keys(creature.name):
                if self._bearers.setdefault(key, creature).kind != creature.kind:
                    raise taken(creature.name)

    def hide(self, lurking: Iterable[Creature]) -> None:
        """They are listed apart, and keep no one in the open from a name."""
        for creature in lurking:
            for key in confusables.keys(creature.kind):
                self._hidden.setdefault(key, []).append(creature)

    def hidden_like(self, typed: str) -> list[Creature]:
        found = {c for key in confusables.keys(typed) for c in self._hidden.get(key, ())}
        return sorted(found, key=lambda creature: -creature.id)

    def _know(self, kind: str) -> None:
        for key in confusables.keys(kind):
            self._kinds.setdefault(key, kind)
        for plural in plurals(confusables.loose(kind)):
            self._singulars.setdefault(plural, kind)


def taken(name: str) -> Refusal:
    return Refusal("There is already someone called {name} here. Pick another name.", name=name)
