"""Arrivals and departures."""

from collections.abc import Iterable
from itertools import count

from rules import effects, limits
from rules.creatures import Creature, Foes, Life, Role, Side
from rules.fight import Fight
from rules.refusals import Refused, Why


def add_to_party(fight: Fight, name: str, role: Role, owner: str | None) -> Creature:
    make_room(fight, 1, role)
    member = _enlist(fight, name, role)
    hand_over(fight, member, owner)
    give_keys([member], fight.creatures)
    return member


def hand_over(fight: Fight, member: Creature, owner: str | None) -> None:
    member.owner = owner
    if owner and member.role is Role.PC and owner not in fight.players:
        fight.players.append(owner)


def add_foes(fight: Fight, foes: Foes) -> list[Creature]:
    """Number them on from the last of their kind. A lone first one goes unnumbered."""
    role = foes.role
    make_room(fight, foes.count, role)
    last = fight.last_of_kind.get(foes.kind, 0)
    if not last and len(fight.last_of_kind) >= limits.KINDS:
        raise Refused(Why.TOO_MANY_KINDS)
    fight.last_of_kind[foes.kind] = last + foes.count
    kin = [
        c
        for c in fight.creatures
        if foes.minions and (c.role, c.kind, c.turns) == (role, foes.kind, foes.turns)
    ]
    added = [_enlist(fight, foes.kind, role) for _ in range(foes.count)]
    for number, foe in enumerate(added, last + 1):
        describe(foe, foes, number)
        foe.group = (kin or added)[0].group
    give_keys(added, fight.creatures)
    return added


def describe(foe: Creature, foes: Foes, number: int) -> None:
    foe.number = number if foes.minions or foes.count > 1 or number > 1 else 0
    foe.modifier, foe.turns, foe.at_once, foe.at = foes.modifier, foes.turns, foes.at_once, foes.at


def give_keys(new: list[Creature], among: Iterable[Creature], mark: str = "") -> None:
    """By owner, or else by side and name, so that the order of arrivals changes no one's key."""
    taken = {c.key for c in among}
    for creature in new:
        stem = mark + (creature.owner or f"{creature.side} {creature.kind.casefold()}")
        keys = (f"{stem}#{ordinal}" for ordinal in count(creature.number or 1))
        creature.key = next(key for key in keys if key not in taken)
        taken.add(creature.key)


def remove(fight: Fight, creature: Creature) -> None:
    effects.clear(fight, creature)
    creature.gone = True
    if not fight.has_begun:
        # Nothing has been rolled or spent, so there is nothing to remember.
        fight.creatures.remove(creature)
        if not creature.number and all(c.kind != creature.kind for c in fight.creatures):
            fight.last_of_kind.pop(creature.kind, None)
        _free_the_player(fight, creature.owner)


def leave(fight: Fight, member: Creature) -> None:
    """The fallen are remembered outside a fight too, so that they come back as they left."""
    if member.life is Life.WELL or not member.owner or fight.has_begun:
        remove(fight, member)
        return
    effects.clear(fight, member)
    member.gone = True
    _free_the_player(fight, member.owner)


def _free_the_player(fight: Fight, owner: str | None) -> None:
    kept = (c for c in fight.creatures if not c.gone or c.life is Life.WELL)
    if owner in fight.players and all(c.owner != owner for c in kept):
        fight.players.remove(owner)


def rename(fight: Fight, creatures: list[Creature], name: str) -> None:
    """A whole kind keeps its numbers. One picked out of it needs none."""
    old = creatures[0].kind
    for creature in creatures:
        creature.kind, creature.stand_in = name, False
        creature.number *= len(creatures) > 1
    if creatures[0].side is Side.FOES:
        if len(fight.last_of_kind) >= limits.KINDS:
            raise Refused(Why.TOO_MANY_KINDS)
        last = fight.last_of_kind.get(old, 1) if len(creatures) > 1 else 1
        fight.last_of_kind[name] = max(last, fight.last_of_kind.get(name, 0))


def bring_back(fight: Fight, member: Creature) -> None:
    make_room(fight, 1, member.role)
    member.gone = False
    hand_over(fight, member, member.owner)


def make_room(fight: Fight, count: int, role: Role) -> None:
    present = fight.present()
    # The removed are kept until the round ends, so they too must have a bound.
    if len(present) + count > limits.COMBATANTS or len(fight.creatures) > 2 * limits.COMBATANTS:
        raise Refused(Why.TOO_MANY_COMBATANTS)
    if role is Role.PC and sum(c.role is role for c in present) + count > limits.PCS:
        raise Refused(Why.TOO_MANY_PCS)


def _enlist(fight: Fight, kind: str, role: Role) -> Creature:
    fight.last_id += 1
    creature = Creature(fight.last_id, kind, role, group=fight.last_id)
    fight.creatures.append(creature)
    return creature
