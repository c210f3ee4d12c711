"""The kinds of creature that are present, looked up by what someone types for one."""

from collections.abc import Iterator
from functools import cached_property

from bot.text import language, phrases, vocabulary
from bot.text.confusables import loose, outline
from bot.text.spans import Refusal, clip
from bot.text.tokens import fold, same_but_for_a_plural
from rules.creatures import Creature


class Kinds:
    """Made once for a list of names, since both it and the fight may be long."""

    def __init__(self, creatures: list[Creature]) -> None:
        self.creatures = creatures
        self.members: dict[str, list[Creature]] = {}
        self._folded: dict[str, list[str]] = {}
        self._found: dict[str, list[Creature]] = {}
        for creature in creatures:
            self.members.setdefault(creature.kind, []).append(creature)
        for kind in self.members:
            self._folded.setdefault(fold(kind), []).append(kind)

    def exactly(self, typed: str) -> list[Creature]:
        """Those whose kind's whole name it is, but for case and accents."""
        kinds = self._folded.get(fold(typed)) or self._loose.get(loose(typed), [])
        return self._one_of(kinds, typed)

    def numbered(self, typed: str) -> list[Creature]:
        kind, _, number = typed.rpartition(" ")
        return [c for c in self.exactly(kind) if c.number and str(c.number) == number][:1]

    def roughly(self, typed: str) -> list[Creature]:
        if typed not in self._found:
            kinds = next(filter(None, self._likenesses(typed)), []) if loose(typed) else []
            self._found[typed] = self.exactly(typed) or self._one_of(kinds, typed)
        return self._found[typed]

    def _likenesses(self, typed: str) -> Iterator[list[str]]:
        """From the closest to the loosest. The first that fits anyone decides."""
        plain = loose(typed)
        near = [(name, kinds) for name, kinds in self._loose.items() if name[:1] == plain[:1]]
        yield [k for name, kinds in near if same_but_for_a_plural(plain, name) for k in kinds]
        yield [k for _, kinds in near for k in kinds if fold(k).startswith(typed)]
        yield [k for name, kinds in near if name.startswith(plain) for k in kinds]
        if language.current() != language.ENGLISH:
            yield [k for name, kinds in near if vocabulary.inflects(plain, name) for k in kinds]
        yield [k for name, kinds in self._loose.items() if f" {plain}" in name for k in kinds]
        yield self._outlines.get(outline(typed).casefold(), [])

    def _one_of(self, kinds: list[str], typed: str) -> list[Creature]:
        if len(kinds) > 1:
            raise Refusal(
                "“{typed}” could be {names}. Type more of the name.",
                typed=clip(typed, 50),
                names=phrases.either(kinds),
            )
        return self.members[kinds[0]] if kinds else []

    @cached_property
    def _loose(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for kind in self.members:
            found.setdefault(loose(kind), []).append(kind)
        return found

    @cached_property
    def _outlines(self) -> dict[str, list[str]]:
        """So that a name with a letter from another alphabet can still be typed."""
        found: dict[str, list[str]] = {}
        for kind in self.members:
            found.setdefault(outline(kind).casefold(), []).append(kind)
        return found
