"""roll → from the highest down → round end"""

from fsm.chart import SAME, On, Phase, State, Trigger, When
from fsm.frame import (
    fallen_actor,
    framed,
    ladder_moves,
    opening_rolls,
    side_by_side,
    turn_states,
)
from rules import entries, ladder, rounds, turns
from rules.systems import classic as rules

TURNS = ("highest", "acts", "together")

STATES = (
    State("roll", Phase.SEIZE, wait=opening_rolls(entries.rollers)),
    *turn_states("highest", "acts", ladder.up),
)

MOVES = (
    On(Trigger.ROLL, "roll", SAME, entries.may_roll_a_d20, entries.roll_own_d20),
    On(Trigger.NEXT, "roll", SAME, None, rules.roll_for_the_rest),
    *ladder_moves("highest", "acts", "together", rules.LADDER),
)

FOLLOWS = (
    When("opening", "roll", (), rules.open_the_order),
    When("roll", "highest", (entries.players_have_rolled,), rules.roll_for_the_rest),
    When("roll", SAME, (rounds.rolls_are_automatic,), rules.roll_for_the_rest),
    When(TURNS, SAME, (entries.someone_lacks_a_number,), rules.roll_for_the_rest),
    When("highest", "round_end", (turns.all_have_acted,), rounds.close_round),
    When("highest", SAME, (ladder.no_one_is_up,), rules.call_the_highest),
    fallen_actor("acts", then="highest"),
    When(TURNS, SAME, (rules.LADDER.a_neighbour_may_go_too,), rules.call_the_neighbours),
)

_TOGETHER = side_by_side("together", ("highest", "acts"), ladder.up)

CHART = framed(rules.CLASSIC, STATES, MOVES, FOLLOWS, (_TOGETHER,))
