"""seize → seizers → GM ⇄ party → round end"""

from fsm.chart import ANY, SAME, On, Phase, State, Trigger, When
from fsm.frame import fallen_actor, framed, opening_rolls, side_by_side, turn_moves, turn_states
from fsm.wait import Offer
from rules import rounds, turns
from rules.systems import odyssey as rules

LUCK, PLEDGE = "luck", "pledge"
TURNS = ("seizers", "seizer_acts", "all_seizers", "gm", "foe_acts", "party", "pc_acts", "the_rest")

_DECLINE = Offer(Trigger.PASS, by=rules.rollers)
_DROP_BACK = Offer(Trigger.PASS, by=rules.seizers, aside=True)
_LUCK = Offer(LUCK, by=rules.holders_of_luck, aside=True)

STATES = (
    State("seize", Phase.SEIZE, wait=opening_rolls(rules.rollers, _DECLINE, _LUCK)),
    *turn_states("seizers", "seizer_acts", rules.seizers, also=(_DROP_BACK, _LUCK)),
    *turn_states("gm", "foe_acts", rules.foes, also=(_LUCK,)),
    *turn_states("party", "pc_acts", rules.party, also=(_LUCK,)),
)

MOVES = (
    On(Trigger.ROLL, "seize", SAME, rules.may_check, rules.check),
    On(Trigger.PASS, "seize", SAME, rules.may_pass, rules.stand_back),
    On(Trigger.NEXT, "seize", SAME, None, rules.check_for_the_rest),
    On(Trigger.PASS, ("seizers", "all_seizers"), SAME, rules.is_a_seizer, rules.stand_back),
    On(LUCK, ("seize", *TURNS), SAME, rules.may_use_luck, rules.use_luck),
    On(PLEDGE, ANY, SAME, rules.has_luck, rules.pledge_luck, typed="luck next"),
    *turn_moves("seizers", "seizer_acts", rules.seizers, then="seizers"),
    *turn_moves("gm", "foe_acts", rules.foes, then="party"),
    *turn_moves("party", "pc_acts", rules.party, then="gm"),
    On(Trigger.SKIP, TURNS, SAME, turns.is_unspent, turns.skip_turn),
    On(Trigger.FORCE, TURNS, "foe_acts", turns.is_a_foes_to_take, turns.begin_turn),
    On(Trigger.FORCE, TURNS, "seizer_acts", rules.comes_before_seizers, turns.begin_turn),
    On(Trigger.FORCE, TURNS, "pc_acts", turns.is_unspent, turns.begin_turn),
)

FOLLOWS = (
    When("opening", "seize"),
    When("seize", "seizers", (rules.all_have_checked,)),
    When("seize", SAME, (rounds.rolls_are_automatic,), rules.check_for_the_rest),
    When("seizers", "gm", (rules.no_seizer_waits,), rules.close_early_places),
    When(("gm", "party"), "seizers", (rules.a_seizer_waits,)),
    When("gm", "party", (turns.only_party_is_left,)),
    When("party", "gm", (turns.only_foes_are_left,)),
    When(("gm", "party"), "round_end", (turns.all_have_acted,), rounds.close_round),
    fallen_actor("seizer_acts", then="seizers"),
    fallen_actor("foe_acts", then="party"),
    fallen_actor("pc_acts", then="gm"),
)

_SEIZERS = side_by_side(
    "all_seizers", ("seizers", "seizer_acts"), rules.seizers, (_DROP_BACK, _LUCK)
)
_REST = side_by_side("the_rest", ("party", "pc_acts"), rules.last_of_the_party, (_LUCK,))
# A foe who arrives among the party's last turns goes once those that are open have ended.
_FOE_CUTS_IN = (
    On(Trigger.DONE, "the_rest", "gm", rules.lets_a_foe_in, turns.end_turn),
    On(Trigger.SKIP, "the_rest", "gm", rules.lets_a_foe_in, turns.skip_turn),
)
_TOGETHER = (_SEIZERS, _REST._replace(moves=_FOE_CUTS_IN + _REST.moves))

CHARTS = [
    framed(system, STATES, MOVES, FOLLOWS, _TOGETHER)
    for system in (rules.ODYSSEY, rules.SHADOWDARK)
]
