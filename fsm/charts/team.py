"""a d6 each → one whole side → the other → round end"""

from fsm.chart import SAME, On, Phase, State, Trigger, When
from fsm.frame import fallen_actor, framed, opening_rolls, side_by_side, turn_moves, turn_states
from rules import rounds, turns
from rules.systems import team as rules

TURNS = ("party", "pc_acts", "together", "foes", "foe_acts")

STATES = (
    State("roll", Phase.SEIZE, wait=opening_rolls(rules.rollers)),
    State("rolled", Phase.SEIZE),
    *turn_states("party", "pc_acts", rules.party),
    *turn_states("foes", "foe_acts", rules.foes),
)

MOVES = (
    On(Trigger.ROLL, "roll", "rolled", rules.may_roll, rules.roll),
    On(Trigger.NEXT, "roll", "rolled", None, rules.roll),
    *turn_moves("party", "pc_acts", rules.party, then="party"),
    *turn_moves("foes", "foe_acts", rules.foes, then="foes"),
    On(Trigger.SKIP, TURNS, SAME, turns.is_unspent, turns.skip_turn),
    On(Trigger.FORCE, TURNS, "foe_acts", turns.is_a_foes_to_take, turns.begin_turn),
    On(Trigger.FORCE, TURNS, "pc_acts", turns.is_unspent, turns.begin_turn),
)

FOLLOWS = (
    When("opening", "roll", (), rules.pick_up_the_dice),
    When("roll", "rolled", (rules.no_player_is_awaited,), rules.roll),
    When("roll", "rolled", (rounds.rolls_are_automatic,), rules.roll),
    When("rolled", "party", (rules.party_rolled_higher,)),
    When("rolled", "foes", (rules.foes_rolled_higher,)),
    When("party", "foes", (turns.only_foes_are_left,)),
    When("foes", "party", (turns.only_party_is_left,)),
    When(("party", "foes"), "round_end", (turns.all_have_acted,), rounds.close_round),
    fallen_actor("pc_acts", then="party"),
    fallen_actor("foe_acts", then="foes"),
)

_TOGETHER = side_by_side("together", ("party", "pc_acts"), rules.party)

CHART = framed(rules.TEAM, STATES, MOVES, FOLLOWS, (_TOGETHER,))
