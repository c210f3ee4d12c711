"""Claiming, ending and skipping a turn: the same in every system."""

from collections.abc import Callable

from msgspec import structs

from rules import counters, dying, effects
from rules.counters import Counters
from rules.creatures import Creature, Side
from rules.events import Expired, Released, TurnBegan, TurnEnded
from rules.fight import Effect, Fight, Move, Turn, Who
from rules.refusals import Why


def is_among(up: Who) -> Callable[[Fight, Move], Why | None]:
    def is_up(fight: Fight, move: Move) -> Why | None:
        return None if move.claim.who[0] in {c.id for c in up(fight)} else Why.NOT_UP

    return is_up


def is_acting(fight: Fight, move: Move) -> Why | None:
    return None if move.turn in fight.current_round.open_turns else Why.NOT_ACTING


def is_unspent(fight: Fight, move: Move) -> Why | None:
    """Whether the turn is still there for the GM to skip or to force."""
    members = fight.find(move.claim.who)
    if not any(c.standing for c in members):
        return Why.NOT_STANDING
    return None if all(fight.turns_spent(c) < c.turns for c in members) else Why.HAS_ACTED


def is_a_foes_to_take(fight: Fight, move: Move) -> Why | None:
    return is_unspent(fight, move) or is_a_foe(fight, move)


def is_a_foe(fight: Fight, move: Move) -> Why | None:
    return None if fight.find(move.claim.who)[0].side is Side.FOES else Why.NOT_NOW


def actor_has_fallen(fight: Fight) -> bool:
    return not fight.current_round.acting or bool(_fallen(fight))


def an_open_turn_has_fallen(fight: Fight) -> bool:
    return bool(_fallen(fight))


def party_yet_to_act(fight: Fight) -> bool:
    return bool(fight.yet_to_act(Side.PARTY))


def foes_yet_to_act(fight: Fight) -> bool:
    return bool(fight.yet_to_act(Side.FOES))


def only_party_is_left(fight: Fight) -> bool:
    return not foes_yet_to_act(fight) and party_yet_to_act(fight)


def only_foes_are_left(fight: Fight) -> bool:
    return not party_yet_to_act(fight) and foes_yet_to_act(fight)


def all_have_acted(fight: Fight) -> bool:
    return not fight.yet_to_act()


def begin_turn(fight: Fight, move: Move) -> None:
    """Any turn that was open is given back."""
    for turn in fight.current_round.open_turns:
        release(fight, Move(turn=turn))
    begin_beside(fight, move)


def begin_beside(fight: Fight, move: Move) -> None:
    fight.current_round.open_turns = [*fight.current_round.open_turns, move.claim]
    fight.tell(TurnBegan(_standing(fight, move.claim)))
    _start(fight, move.claim)


def release(fight: Fight, move: Move) -> None:
    turn = closing(fight, move)
    fight.tell(Released(_standing(fight, turn)))
    _close(fight, turn)


def end_turn(fight: Fight, move: Move) -> None:
    _spend(fight, closing(fight, move), skipped=False)


def closing(fight: Fight, move: Move) -> Turn:
    """The open turn that the move names; else one whose actors have fallen; else the first."""
    if move.turn in fight.current_round.open_turns:
        return move.claim
    return (_fallen(fight) or fight.current_round.open_turns)[0]


def skip_turn(fight: Fight, move: Move) -> None:
    _start(fight, move.claim)
    _spend(fight, move.claim, skipped=not move.narrated)


def _standing(fight: Fight, turn: Turn) -> list[Creature]:
    return [c for c in fight.find(turn.who) if c.standing]


def _fallen(fight: Fight) -> list[Turn]:
    return [turn for turn in fight.current_round.open_turns if not _standing(fight, turn)]


def _close(fight: Fight, turn: Turn) -> None:
    fight.current_round.open_turns = [
        other for other in fight.current_round.open_turns if other != turn
    ]


def _start(fight: Fight, turn: Turn) -> None:
    fight.current_round.started = True
    begun = set(fight.current_round.begun)
    fresh = [c for c in fight.find(turn.who) if c.id not in begun]
    fight.current_round.begun += [c.id for c in fresh]
    for creature in fresh:
        creature.reacted = False
    if attacked := fight.current_round.attacked:
        fight.current_round.attacked = [i for i in attacked if i in begun or i not in turn.who]
    effects.turn_begins(fight, fresh, turn)
    dying.turn_begins(fight, fresh)
    _count(fight, counters.as_a_turn_starts, fresh)


def _spend(fight: Fight, turn: Turn, skipped: bool) -> None:
    now = fight.current_round
    members = fight.find(turn.who)
    told = [c for c in members if c.standing] or members
    for member in turn.who:
        now.spent.setdefault(member, []).append(turn.slot)
    now.acted += [c.id for c in told]
    ended = set(turn.who)
    now.begun = [i for i in now.begun if i not in ended]
    _close(fight, turn)
    now.turns += 1
    fight.turns += 1
    last = fight.events[-1] if fight.events else None
    if isinstance(last, TurnEnded) and last.skipped == skipped:
        last.who += told
    else:
        fight.tell(TurnEnded(told, skipped))
    dying.turn_ends(fight, members)
    effects.turn_ends(fight, members)
    _count(fight, counters.as_a_turn_ends, members)


def _count(fight: Fight, tick: Callable[[Counters], Counters], creatures: list[Creature]) -> None:
    fight.edges.append((tick, creatures))
    for creature in (c for c in creatures if c.stats.counters):
        before = creature.stats.counters
        creature.stats = structs.replace(creature.stats, counters=tick(before))
        left = {counter.name for counter in creature.stats.counters}
        for faded in (counter for counter in before if counter.name not in left):
            fight.tell(Expired([creature], Effect(creature.id, faded.name)))
