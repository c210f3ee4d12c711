"""numbers → draw ⇄ called → round end"""

from fsm.chart import SAME, On, Phase, State, Trigger, When
from fsm.frame import fallen_actor, framed, turn_moves, turn_states
from rules import entries, rounds, turns
from rules.systems import match as rules

TURNS = ("draw", "called", "tie", "acts")

STATES = (
    State("numbers", Phase.SEIZE, rollers=entries.rollers),
    State("draw", Phase.TURNS, rollers=rules.drawer),
    *turn_states("called", "acts", rules.up),
    State("tie", Phase.TURNS, up=rules.up, gm_decides=True, waits_like="called"),
)

MOVES = (
    On(Trigger.ROLL, "numbers", SAME, rules.may_roll, rules.roll_own),
    On(Trigger.NEXT, "numbers", SAME, None, rules.roll_for_the_rest),
    On(Trigger.DRAW, "draw", SAME, rules.may_draw, rules.draw),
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

CHART = framed(rules.MATCH, STATES, MOVES, FOLLOWS)
