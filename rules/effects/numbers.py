"""What effects do to their bearer's numbers. A name alone does nothing."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules import limits, notation
from rules.attacks import Ability, Affects, Modifier, Rider
from rules.dice import Formula, Term, has_dice
from rules.fight import Effect
from rules.stats import Defence, Guard


class Applied(NamedTuple):
    effect: str
    modifier: Modifier

    def terms(self, label: str) -> Formula:
        return tuple(replace(term, label=label) for term in notation.formula(self.modifier.amount))


def among(borne: list[Effect], *affected: Affects) -> list[Applied]:
    return [Applied(e.name, m) for e in borne for m in e.modifiers if m.to in affected]


def on_a_save(borne: list[Effect], ability: Ability | None) -> list[Applied]:
    return [one for one in among(borne, Affects.SAVES) if one.modifier.of in ("", ability)]


def armour_class(own: int | None, borne: list[Effect]) -> int | None:
    if own is None:
        return None
    return own + sum(int(one.modifier.amount) for one in among(borne, Affects.AC))


def defences(borne: list[Effect]) -> tuple[Defence, ...]:
    lent = among(borne, Affects.RESIST, Affects.IMMUNE, Affects.VULNERABLE)
    return tuple(Defence(m.of, Guard(m.to), m.only_nonmagical) for _, m in lent)


def bonus(applied: list[Applied]) -> Formula:
    """To add to a d20, each part under its effect's name."""
    return tuple(term for one in applied for term in one.terms(one.effect))


def with_more_damage(damage: Formula, applied: Iterable[Applied]) -> Formula:
    """More of the attack's own type, unless it has a type of its own."""
    own = next((term.label for term in damage if term.label), "")
    for one in applied:
        more = one.terms(one.modifier.of or own)
        # A bare number goes with the dice before it, and would give them its type.
        is_apart = one.modifier.of and not has_dice(more)
        damage += (Term(1, 0, inner=more),) if is_apart else more
    return damage


def edge(applied: list[Applied], *others: int) -> int:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    return sum({*others, *(one.modifier.edge for one in applied)})


def has_room(borne: list[Effect], new: Iterable[Effect | Rider] = ()) -> bool:
    """Each modifier may add dice to every roll, so no one bears many."""
    counts = {one.name.casefold(): len(one.modifiers) for some in (borne, new) for one in some}
    return sum(counts.values()) <= limits.MODIFIERS
