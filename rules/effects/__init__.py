"""Effects and when they end.

The order changes every round, so an effect is tied to a creature's turn, its anchor, and not to
a place in the round. If neither the anchor nor any who shared its turn can take one, the round's
end does the job.
"""

from collections.abc import Callable
from dataclasses import replace

from rules import limits
from rules.creatures import Creature, Role
from rules.events import Expired
from rules.fight import Effect, Fight, Turn, Until
from rules.refusals import Refused, Why


def for_rounds(
    fight: Fight, name: str, rounds: int, anchor: Creature | None, count_of_turns: int | None
) -> Effect:
    """An effect that lasts so many rounds from the anchor's turn in this one."""
    # Before round 1 there is no telling how many turns will make one.
    if count_of_turns and fight.round:
        return Effect(0, name, Until.COUNT, turns_left=rounds * count_of_turns)
    if anchor:
        spent, turn = fight.current_round.spent.get(anchor.id, []), fight.open_turn_of(anchor)
        effect = Effect(0, name, Until.START, anchor.id, fight.round + rounds)
        slot = turn.slot if turn else spent[-1] if spent else 0
        effect.turn = slot, max(0, spent.count(slot) - (not turn))
        if _shares_its_turn(fight, anchor):
            effect.group = anchor.group
        return effect
    # No turn to count from. A round that is still all ahead counts as the first.
    ahead = fight.round > 0 and not fight.current_round.started
    return Effect(0, name, Until.ROUND_END, round=fight.round + rounds - ahead)


def until_a_turn(fight: Fight, name: str, edge: Until, anchor: Creature, for_kin: bool) -> Effect:
    """An effect that lasts to the start or the end of the anchor's next turn."""
    # A turn that was given back is still the next, though it will not begin a second time.
    given_back = anchor.id in fight.current_round.begun and not fight.open_turn_of(anchor)
    group = anchor.group if for_kin else 0
    return Effect(0, name, edge, anchor.id, fight.round, ripe=given_back, group=group)


def anchor_of(fight: Fight, effect: Effect) -> Creature | None:
    """Whose turn will end it, if anyone's."""
    for anchor in fight.find([effect.anchor]):
        if anchor.standing:
            return anchor
    kin = fight.group(effect.group)
    return next((c for c in kin if c.id > effect.anchor), kin[-1] if kin else None)


def apply(fight: Fight, bearers: list[Creature], effect: Effect) -> None:
    ids, name = {c.id for c in bearers}, effect.name.casefold()
    fight.effects = [e for e in fight.effects if e.bearer not in ids or e.name.casefold() != name]
    if len(fight.effects) + len(ids) > limits.EFFECTS:
        raise Refused(Why.TOO_MANY_EFFECTS)
    fight.effects += [replace(effect, bearer=bearer.id) for bearer in dict.fromkeys(bearers)]


def borne_by(fight: Fight, bearers: list[Creature]) -> list[Effect]:
    ids = {c.id for c in bearers}
    return [effect for effect in fight.effects if effect.bearer in ids]


def clear(fight: Fight, bearer: Creature, name: str | None = None) -> None:
    fight.effects = [
        effect
        for effect in fight.effects
        if effect.bearer != bearer.id or (name and effect.name.casefold() != name.casefold())
    ]


def turn_begins(fight: Fight, creatures: list[Creature], turn: Turn | None = None) -> None:
    """`creatures` are those of the turn for whom it begins now, and not for a second time."""
    taking = fight.find(turn.who) if turn else creatures
    ids, groups = {c.id for c in taking}, {c.group for c in taking}
    fresh, over = {c.id for c in creatures}, set()
    anchors: dict[tuple[int, int], Creature | None] = {}
    for effect in [e for e in fight.effects if e.anchor in ids or e.group in groups]:
        if (key := (effect.anchor, effect.group)) not in anchors:
            anchors[key] = anchor_of(fight, effect)
        if not (anchor := anchors[key]) or anchor.id not in ids:
            continue
        if anchor.id in fresh and fight.round >= effect.round:
            effect.ripe |= _is_its_turn(fight, effect, anchor, turn.slot if turn else 0)
        if effect.ripe:
            effect.anchor = anchor.id
            over |= {effect} if effect.until is Until.START else set()
    if over:
        _expire(fight, over.__contains__)


def turn_ends(fight: Fight, creatures: list[Creature]) -> None:
    ids, over = {c.id for c in creatures}, set()
    for effect in [e for e in fight.effects if e.ripe or e.turns_left]:
        effect.turns_left -= effect.until is Until.COUNT
        ran_out = effect.until is Until.COUNT and effect.turns_left <= 0
        if ran_out or (effect.until is Until.END and effect.ripe and effect.anchor in ids):
            over.add(effect)
    if over:
        _expire(fight, over.__contains__)


def round_ends(fight: Fight) -> None:
    _expire(
        fight,
        lambda effect: (
            effect.until not in (Until.CLEARED, Until.COUNT)
            and fight.round >= effect.round
            # A count of rounds is up even if the turn that it counted from never came.
            and (effect.turn is not None or not anchor_of(fight, effect))
        ),
    )


def has_run_out(fight: Fight, effect: Effect) -> bool:
    """For one that was out of the fight with its bearer."""
    counts_rounds = effect.turn is not None or effect.until is Until.ROUND_END
    # One that lasts until someone's next turn sees that by the end of the round after.
    last_round = effect.round + (not counts_rounds)
    return effect.until not in (Until.CLEARED, Until.COUNT) and fight.round > last_round


def _shares_its_turn(fight: Fight, anchor: Creature) -> bool:
    if anchor.role is Role.MINION:
        return True
    if turn := fight.open_turn_of(anchor):
        return len(turn.who) > 1
    kin = fight.group(anchor.group)
    return len(kin) > 1 and set(fight.current_round.acted[-len(kin) :]) == {c.id for c in kin}


def _is_its_turn(fight: Fight, effect: Effect, anchor: Creature, slot: int) -> bool:
    if effect.turn is None or fight.round > effect.round:
        return True
    return effect.turn == (slot, fight.current_round.spent.get(anchor.id, []).count(slot))


def _expire(fight: Fight, is_over: Callable[[Effect], bool]) -> None:
    over: dict[str, list[Effect]] = {}
    for effect in list(filter(is_over, fight.effects)):
        fight.effects.remove(effect)
        over.setdefault(effect.name, []).append(effect)
    for alike in over.values():
        fight.tell(Expired(fight.find([effect.bearer for effect in alike]), alike[0]))
