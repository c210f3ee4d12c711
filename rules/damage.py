"""All damage and healing, whether an attack deals it or someone types it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from rules import amounts, dying, harm
from rules.creatures import Creature, Side
from rules.dice import Throw
from rules.effects import concentration, numbers, placing
from rules.fight import Effect, Fight
from rules.screen import Screen
from rules.stats import Defence, Guard, Stats


@dataclass(frozen=True, slots=True)
class Damage:
    """As it is rolled, before anyone's defences."""

    # By label. What has none is under "".
    parts: dict[str, int]
    magic: bool = False
    critical: bool = False
    # The kinds of defence that whoever typed it has already worked in.
    ruled: tuple[str, ...] = ()

    def halved(self) -> "Damage":
        return replace(self, parts=_scaled(self.parts, sum(self.parts.values()) // 2))


@dataclass(frozen=True, slots=True)
class Taken:
    amount: int = 0
    # Those that changed it.
    defences: list[Defence] = field(default_factory=list)


def deal(
    fight: Fight, screen: Screen, creature: Creature, damage: Damage, unseen: bool = False
) -> Taken:
    """What a foe takes `unseen` stays out of the running total that players see."""
    stats, life = screen.stats(creature), creature.life
    taken = reckon(stats, damage, placing.borne(fight, screen, creature))
    if taken.amount:
        harm.adjust(fight, screen, creature, -taken.amount, unseen)
        dying.after_damage(fight, creature, life, stats.hp, taken.amount, damage.critical)
        is_secret = unseen and creature.side is Side.FOES
        concentration.after_damage(fight, screen, creature, taken.amount, is_secret)
    return taken


def heal(
    fight: Fight, screen: Screen, creature: Creature, amount: int, unseen: bool = False
) -> None:
    harm.adjust(fight, screen, creature, amount, unseen)


def reckon(stats: Stats, damage: Damage, borne: list[Effect]) -> Taken:
    """Each type is one sum, which resistance halves once and vulnerability then doubles."""
    defences = [
        defence
        for defence in stats.defences + numbers.defences(borne)
        if defence.kind not in damage.ruled and not (defence.only_nonmagical and damage.magic)
    ]
    by_type: Counter[str] = Counter()
    for label, amount in damage.parts.items():
        words = f" {label.casefold()} "
        by_type[next((d.type for d in defences if f" {d.type.casefold()} " in words), "")] += amount
    total, applied = 0, []
    for type, amount in by_type.items():
        held = {d.kind: d for d in defences if d.type == type and amount > 0}
        if Guard.IMMUNE in held:
            applied.append(held[Guard.IMMUNE])
            continue
        amount //= 2 if Guard.RESIST in held else 1
        total += amount * (2 if Guard.VULNERABLE in held else 1)
        applied += held.values()
    return Taken(max(0, total), applied)


def by_label(thrown: list[Throw]) -> dict[str, int]:
    found: Counter[str] = Counter()
    throws = iter(thrown)
    for part in amounts.parts(tuple(throw.term for throw in thrown)):
        label = next((term.label for term in part if term.label), "")
        for term, throw in zip(part, throws, strict=False):
            inner = by_label(throw.inner) if term.inner else {"": throw.value}
            for own, amount in _scaled(inner, throw.value).items():
                found[own or label] += amount
    return dict(found)


def _scaled(parts: dict[str, int], total: int) -> dict[str, int]:
    """In proportion, so that halving several types rounds down only once."""
    whole = sum(parts.values())
    if not whole:
        return {next(iter(parts), ""): total}
    scaled = {label: amount * total // whole for label, amount in parts.items()}
    nearest = sorted(parts, key=lambda label: -(parts[label] * total % whole))
    for label in nearest[: total - sum(scaled.values())]:
        scaled[label] += 1
    return scaled
