"""numbers → draw ⇄ called → round end"""

from fsm.chart import SAME, On, Phase, State, Trigger, When
from fsm.frame import (
    fallen_actor,
    framed,
    hand_on,
    opening_rolls,
    side_by_side,
    turn_moves,
    turn_states,
)
from fsm.wait import Offer, Wait
from rules import entries, rounds, turns
from rules.fight import Fight
from rules.systems import match as rules

DRAW = "draw"
TURNS = ("draw", "called", "tie", "acts", "together")


def _a_draw(fight: Fight) -> str:
    return DRAW if rules.a_draw_follows(fight) else ""


_TIE = Wait("tie", offers=(Offer(Trigger.GO, names=rules.up),), up=rules.up, gm_decides=True)

STATES = (
    State("numbers", Phase.SEIZE, wait=opening_rolls(entries.rollers)),
    State("draw", Phase.TURNS, wait=hand_on("draw", rules.drawer, Offer(DRAW))),
    *turn_states("called", "acts", rules.up, then=_a_draw),
    State("tie", Phase.TURNS, wait=_TIE, waits_like="called"),
)

MOVES = (
    On(Trigger.ROLL, "numbers", SAME, rules.may_roll, rules.roll_own),
    On(Trigger.NEXT, "numbers", SAME, None, rules.roll_for_the_rest),
    On(DRAW, "draw", SAME, rules.may_draw, rules.draw),
    On(Trigger.NEXT, "draw", SAME, None, rules.draw),
    *turn_moves("called", "acts", rules.up, "called", rules.end_turn, rules.skip_turn),
    On(Trigger.GO, "tie", "acts", rules.is_the_gms_pick, turns.begin_turn),
    On(Trigger.SKIP, "tie", "called", turns.is_among(rules.up), rules.skip_turn),
    On(Trigger.SKIP, TURNS, SAME, rules.has_a_turn, rules.skip_out_of_turn),
    On(Trigger.FORCE, TURNS, "acts", rules.has_a_turn, turns.begin_turn),
)

FOLLOWS = (
    When("opening", "numbers", (), rules.open_draws),
    When("numbers", "draw", (entries.players_have_rolled,), rules.roll_for_the_rest),
    When("numbers", SAME, (rounds.rolls_are_automatic,), rules.roll_for_the_rest),
    When(TURNS, SAME, (entries.someone_lacks_a_number,), rules.roll_for_the_rest),
    When(("draw", "called", "tie"), "round_end", (rules.round_is_over,), rounds.close_round),
    When("draw", "called", (rules.someone_is_called,)),
    When("draw", "called", (rules.one_entry_is_left,), rules.call_the_last),
    When("draw", SAME, (rounds.rolls_are_automatic,), rules.draw),
    When("called", "draw", (rules.no_one_is_called,), rules.forget_the_call),
    When("called", "tie", (rules.gm_must_pick,)),
    When("tie", "called", (rules.nothing_to_pick,)),
    fallen_actor("acts", "called", rules.end_turn),
)

_TOGETHER = side_by_side(
    "together", ("called", "tie", "acts"), rules.tied_players, (), rules.end_turn, rules.skip_turn
)

CHART = framed(rules.MATCH, STATES, MOVES, FOLLOWS, (_TOGETHER,))
