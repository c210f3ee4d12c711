"""The names in a fight, by how they look, so that no two can be taken for each other."""

from collections.abc import Iterable

from bot.parsing import looks
from bot.parsing.words import plurals
from bot.text.spans import Refusal
from rules.creatures import Creature, Side
from rules.fight import Fight


class Register:
    """Made once for a command, which may bring on hundreds of kinds."""

    def __init__(self, fight: Fight, but: Iterable[Creature] = ()) -> None:
        self._kinds: dict[str, str] = {}
        self._singulars: dict[str, str] = {}
        self._bearers: dict[str, Creature] = {}
        for kind in fight.last_of_kind:
            self._know(kind)
        spared = set(but)
        for creature in fight.creatures:
            if (not creature.gone or creature.owner) and creature not in spared:
                self._bearers |= dict.fromkeys(looks.keys(creature.name), creature)

    def kind_for(self, typed: str) -> str:
        """More of a kind are numbered on, however its name is written this time."""
        keys = looks.keys(typed)
        if any(c.side is Side.PARTY for c in map(self._bearers.get, keys) if c):
            raise taken(typed)
        forms = [*map(self._kinds.get, (*keys, *plurals(keys[0]))), self._singulars.get(keys[0])]
        return next(filter(None, forms), typed)

    def enter(self, added: list[Creature]) -> None:
        self._know(added[0].kind)
        for creature in added:
            for key in looks.keys(creature.name):
                if self._bearers.setdefault(key, creature).kind != creature.kind:
                    raise taken(creature.name)

    def _know(self, kind: str) -> None:
        for key in looks.keys(kind):
            self._kinds.setdefault(key, kind)
        for plural in plurals(looks.loose(kind)):
            self._singulars.setdefault(plural, kind)


def taken(name: str) -> Refusal:
    return Refusal("There is already someone called {name} here. Pick another name.", name=name)
