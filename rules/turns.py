"""Claiming, ending and skipping a turn: the same in every system."""

from collections.abc import Callable

from rules import effects, health
from rules.creatures import Side
from rules.events import Released, TurnBegan, TurnEnded
from rules.fight import Fight, Move, Turn, Who
from rules.refusals import Why


def is_among(up: Who) -> Callable[[Fight, Move], Why | None]:
    def is_up(fight: Fight, move: Move) -> Why | None:
        return None if move.claim.who[0] in {c.id for c in up(fight)} else Why.NOT_UP

    return is_up


def is_acting(fight: Fight, move: Move) -> Why | None:
    return None if move.turn == fight.now.acting else Why.NOT_ACTING


def is_a_foe(fight: Fight, move: Move) -> Why | None:
    return None if fight.find(move.claim.who)[0].side is Side.FOES else Why.NOT_NOW


def actor_has_fallen(fight: Fight) -> bool:
    return not fight.actors()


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
    if fight.now.acting:
        release(fight, move)
    fight.now.acting = move.claim
    fight.tell(TurnBegan(fight.actors()))
    _start(fight, move.claim)


def release(fight: Fight, move: Move) -> None:
    fight.tell(Released(fight.actors()))
    fight.now.acting = None


def end_turn(fight: Fight, move: Move) -> None:
    assert fight.now.acting
    _spend(fight, fight.now.acting, skipped=False)


def skip_turn(fight: Fight, move: Move) -> None:
    _start(fight, move.claim)
    _spend(fight, move.claim, skipped=True)


def _start(fight: Fight, turn: Turn) -> None:
    fight.now.started = True
    fresh = [c for c in fight.find(turn.who) if c.id not in fight.now.begun]
    fight.now.begun += [c.id for c in fresh]
    effects.turn_begins(fight, fresh)
    health.turn_begins(fight, fresh)


def _spend(fight: Fight, turn: Turn, skipped: bool) -> None:
    now = fight.now
    members = fight.find(turn.who)
    told = [c for c in members if c.standing] or members
    for member in turn.who:
        now.spent.setdefault(member, []).append(turn.slot)
    now.acted += [c.id for c in told]
    now.begun = [i for i in now.begun if i not in turn.who]
    if now.acting == turn:
        now.acting = None
    now.turns += 1
    fight.turns += 1
    fight.tell(TurnEnded(told, skipped))
    effects.turn_ends(fight, members)
