"""pick ⇄ picked → round end"""

from fsm.chart import SAME, On, Phase, State, Trigger, When
from fsm.frame import fallen_actor, framed, hand_on, turn_moves, turn_states
from fsm.wait import Offer
from rules import rounds, turns
from rules.systems import popcorn as rules

PICK = "pick"
TURNS = ("pick", "picked", "acts")

STATES = (
    State(
        "pick", Phase.TURNS, wait=hand_on("pick", rules.picker, Offer(PICK, names=rules.candidates))
    ),
    *turn_states("picked", "acts", rules.up),
)

MOVES = (
    On(PICK, "pick", "picked", rules.may_pick, rules.pick),
    On(Trigger.NEXT, "pick", "picked", None, rules.pick_the_longest_waiting),
    *turn_moves("picked", "acts", rules.up, "pick", rules.end_turn, rules.skip_turn),
    On(Trigger.SKIP, TURNS, SAME, turns.is_unspent, turns.skip_turn),
    On(Trigger.FORCE, TURNS, "acts", turns.is_unspent, rules.force),
)

FOLLOWS = (
    When("opening", "pick", (), rules.open_the_round),
    When("pick", "round_end", (turns.all_have_acted,), rounds.close_round),
    When("pick", "picked", (rules.one_entry_is_left,), rules.pick_the_longest_waiting),
    When("picked", "pick", (rules.no_one_is_up,), rules.forget_the_pick),
    fallen_actor("acts", "pick", rules.end_turn),
)

CHART = framed(rules.POPCORN, STATES, MOVES, FOLLOWS)
