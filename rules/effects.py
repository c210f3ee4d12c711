"""Effects and when they end.

The order changes every round, so an effect is tied to a creature's turn, its anchor, and not to
a place in the round. If the anchor can take no turn, the round's end does the job.
"""

from collections.abc import Callable
from dataclasses import replace

from rules import limits
from rules.creatures import Creature
from rules.events import Expired
from rules.fight import Effect, Fight, Until
from rules.refusals import Refused, Why


def for_rounds(
    fight: Fight, name: str, rounds: int, anchor: Creature | None, count_of_turns: int | None
) -> Effect:
    """An effect that lasts so many rounds from the anchor's turn in this one."""
    if count_of_turns:
        return Effect(0, name, Until.COUNT, turns_left=rounds * count_of_turns)
    if anchor:
        return Effect(0, name, Until.START, anchor.id, fight.round + rounds)
    # No turn to count from. A round that is still all ahead counts as the first.
    ahead = fight.round > 0 and not fight.now.started
    return Effect(0, name, Until.ROUND_END, round=fight.round + rounds - ahead)


def apply(fight: Fight, bearers: list[Creature], effect: Effect) -> None:
    for bearer in bearers:
        clear(fight, bearer, effect.name)
        fight.effects.append(replace(effect, bearer=bearer.id))
    if len(fight.effects) > limits.EFFECTS:
        raise Refused(Why.TOO_MANY_EFFECTS)


def borne_by(fight: Fight, bearers: list[Creature]) -> list[Effect]:
    ids = {c.id for c in bearers}
    return [effect for effect in fight.effects if effect.bearer in ids]


def clear(fight: Fight, bearer: Creature, name: str | None = None) -> None:
    fight.effects = [
        effect
        for effect in fight.effects
        if effect.bearer != bearer.id or (name and effect.name.casefold() != name.casefold())
    ]


def turn_begins(fight: Fight, creatures: list[Creature]) -> None:
    ids = {c.id for c in creatures}
    for effect in fight.effects:
        if effect.anchor in ids and fight.round >= effect.round:
            effect.ripe = True
    _expire(fight, lambda effect: effect.until is Until.START and effect.ripe)


def turn_ends(fight: Fight, creatures: list[Creature]) -> None:
    ids = {c.id for c in creatures}
    for effect in fight.effects:
        if effect.until is Until.COUNT:
            effect.turns_left -= 1
    _expire(
        fight,
        lambda effect: (
            (effect.until is Until.END and effect.ripe and effect.anchor in ids)
            or (effect.until is Until.COUNT and effect.turns_left <= 0)
        ),
    )


def round_ends(fight: Fight) -> None:
    standing = {c.id for c in fight.standing()}
    _expire(
        fight,
        lambda effect: (
            effect.until not in (Until.CLEARED, Until.COUNT)
            and effect.anchor not in standing
            and fight.round >= effect.round
        ),
    )


def _expire(fight: Fight, is_over: Callable[[Effect], bool]) -> None:
    over: dict[str, list[Effect]] = {}
    for effect in list(filter(is_over, fight.effects)):
        fight.effects.remove(effect)
        over.setdefault(effect.name, []).append(effect)
    for alike in over.values():
        fight.tell(Expired(fight.find([effect.bearer for effect in alike]), alike[0]))
