"""The attacks that creatures are remembered by. Foes of one kind share theirs.

A foe's are secret until they are rolled. Those that the table has seen are kept in the fight.
"""

from collections.abc import Iterable

from rules import limits
from rules.attacks import Attack
from rules.creatures import Creature, Side
from rules.fight import Fight
from rules.screen import Screen


def shown(fight: Fight, creature: Creature) -> list[Attack]:
    """Those that anyone may be told of."""
    if creature.side is Side.PARTY or not fight.shown_attacks:
        return list(creature.stats.attacks)
    groups = {c.group for c in _kin(fight.creatures, creature)}
    return _by_name(a for group, own in fight.shown_attacks.items() if group in groups for a in own)


def known(fight: Fight, screen: Screen, creature: Creature) -> list[Attack]:
    """All that it has: for the GM in private, and for playing one by its name."""
    own = screen.stats(creature).attacks
    return _by_name([*own, *shown(fight, creature), *own])


def named(attacks: Iterable[Attack], name: str) -> Attack | None:
    return next((attack for attack in attacks if _key(attack.name) == _key(name)), None)


def armed(fight: Fight) -> frozenset[int]:
    """Those who have an attack that the table knows of."""
    kinds = {c.kind for c in fight.creatures if c.group in fight.shown_attacks}
    return frozenset([c.id for c in fight.creatures if c.stats.attacks or c.kind in kinds])


def has_room(
    fight: Fight, screen: Screen, creature: Creature, attack: Attack, secretly: bool = False
) -> bool:
    """Secrets count only against secrets, so that players never feel them press."""
    own = known(fight, screen, creature) if secretly else shown(fight, creature)
    if named(own, attack.name):
        return True
    if secretly and creature.side is Side.FOES:
        return len(own) < limits.ACTIONS and _secret_in_all(screen) < limits.SECRET_ATTACKS
    return len(own) < limits.ACTIONS and _shown_in_all(fight) < limits.ATTACKS_IN_ALL


def remember(
    fight: Fight, screen: Screen, creature: Creature, attack: Attack, secretly: bool = False
) -> None:
    """Rolling an attack is remembering it in the open. Nothing happens if there is no room."""
    if not attack.name or not has_room(fight, screen, creature, attack, secretly):
        return
    if creature.side is Side.PARTY:
        screen.update(creature, attacks=_with(creature.stats.attacks, attack))
    elif secretly:
        for foe in _kin(_company(fight, screen, creature), creature):
            screen.update(foe, attacks=_with(screen.stats(foe).attacks, attack))
    else:
        if named(screen.stats(creature).attacks, attack.name) not in (None, attack):
            remember(fight, screen, creature, attack, secretly=True)
        if attack not in shown(fight, creature):
            _unshow(fight, creature, attack.name)
            own = fight.shown_attacks.get(creature.group, ())
            fight.shown_attacks[creature.group] = _with(own, attack)


def forget(fight: Fight, screen: Screen, creature: Creature, name: str) -> None:
    for one in _kin(_company(fight, screen, creature), creature):
        screen.update(one, attacks=_without(screen.stats(one).attacks, name))
    if not creature.hidden:
        _unshow(fight, creature, name)


def is_overfull(fight: Fight, screen: Screen) -> bool:
    return _shown_in_all(fight) > limits.ATTACKS_IN_ALL or has_too_many_secrets(screen)


def has_too_many_secrets(screen: Screen) -> bool:
    return _secret_in_all(screen) > limits.SECRET_ATTACKS


def _unshow(fight: Fight, creature: Creature, name: str) -> None:
    groups, kin = {c.group for c in fight.creatures}, _kin(fight.creatures, creature)
    left = {group: own for group, own in fight.shown_attacks.items() if group in groups}
    left |= {c.group: _without(left[c.group], name) for c in kin if c.group in left}
    fight.shown_attacks = {group: own for group, own in left.items() if own}


def _company(fight: Fight, screen: Screen, creature: Creature) -> list[Creature]:
    return screen.lurking() if creature.hidden else fight.creatures


def _kin(among: list[Creature], creature: Creature) -> list[Creature]:
    return [c for c in among if c.kind == creature.kind and c.side is creature.side]


def _shown_in_all(fight: Fight) -> int:
    groups = {c.group for c in fight.creatures}
    foes = sum(len(fight.shown_attacks.get(group, ())) for group in groups)
    return foes + sum(len(c.stats.attacks) for c in fight.creatures)


def _secret_in_all(screen: Screen) -> int:
    return sum(len(stats.attacks) for stats in screen.shared.values())


def _with(attacks: tuple[Attack, ...], attack: Attack) -> tuple[Attack, ...]:
    return tuple(_by_name([*attacks, attack]))[-limits.ACTIONS :]


def _without(attacks: tuple[Attack, ...], name: str) -> tuple[Attack, ...]:
    return tuple(attack for attack in attacks if _key(attack.name) != _key(name))


def _by_name(attacks: Iterable[Attack]) -> list[Attack]:
    """Of two with one name, the later."""
    return list({_key(attack.name): attack for attack in attacks}.values())


def _key(name: str) -> str:
    return name.casefold()
