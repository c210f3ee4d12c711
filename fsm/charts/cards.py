"""deal → from the highest down → round end"""

from fsm.chart import SAME, When
from fsm.frame import fallen_actor, framed, ladder_moves, side_by_side, turn_states
from rules import ladder, rounds, turns
from rules.systems import cards as rules

TURNS = ("highest", "acts", "together")

STATES = turn_states("highest", "acts", ladder.up)

MOVES = ladder_moves("highest", "acts", "together", rules.LADDER)

FOLLOWS = (
    When("opening", "highest", (), rules.open_the_order),
    When(TURNS, SAME, (rules.someone_lacks_a_card,), rules.deal),
    When("highest", "round_end", (turns.all_have_acted,), rounds.close_round),
    When("highest", SAME, (ladder.no_one_is_up,), rules.LADDER.call_the_next),
    fallen_actor("acts", then="highest"),
    When(TURNS, SAME, (rules.LADDER.a_neighbour_may_go_too,), rules.LADDER.call_the_neighbours),
)

_TOGETHER = side_by_side("together", ("highest", "acts"), ladder.up)

CHART = framed(rules.CARDS, STATES, MOVES, FOLLOWS, (_TOGETHER,))
