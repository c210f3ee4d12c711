"""one roll for the fight → seat by seat → round end"""

from fsm.chart import SAME, On, Phase, State, Trigger, When
from fsm.frame import fallen_actor, framed, opening_rolls, side_by_side, turn_moves, turn_states
from rules import entries, rounds, turns
from rules.systems import clockwise as rules

TURNS = ("seat", "acts", "together")

STATES = (
    State("roll", Phase.SEIZE, wait=opening_rolls(rules.rollers)),
    *turn_states("seat", "acts", rules.up),
)

MOVES = (
    On(Trigger.ROLL, "roll", SAME, entries.may_roll_a_d20, entries.roll_own_d20),
    On(Trigger.NEXT, "roll", SAME, None, rules.roll_for_the_rest),
    *turn_moves("seat", "acts", rules.up, then="seat"),
    On(Trigger.SKIP, TURNS, SAME, turns.is_unspent, turns.skip_turn),
    On(Trigger.FORCE, TURNS, "acts", turns.is_unspent, rules.force),
)

FOLLOWS = (
    When("opening", "roll"),
    When("roll", "seat", (rules.players_have_rolled,), rules.seat_the_opener),
    When("roll", SAME, (rounds.rolls_are_automatic,), rules.roll_for_the_rest),
    When("seat", "round_end", (turns.all_have_acted,), rounds.close_round),
    When("seat", SAME, (rules.seat_is_done,), rules.pass_to_the_left),
    fallen_actor("acts", then="seat"),
    When(TURNS, SAME, (rules.a_neighbour_may_go_too,), rules.call_the_neighbours),
)

_TOGETHER = side_by_side("together", ("seat", "acts"), rules.up)

CHART = framed(rules.CLOCKWISE, STATES, MOVES, FOLLOWS, (_TOGETHER,))
