"""What every chart must say for itself."""

import pytest

from fsm import runner
from fsm.chart import Trigger
from fsm.charts import CHARTS
from rules.fight import Move
from rules.refusals import Why
from tests.support.table import crypt


@pytest.mark.parametrize("trigger", [Trigger.SKIP, Trigger.FORCE])
@pytest.mark.parametrize("system", CHARTS)
def test_the_chart_refuses_to_skip_or_force_a_turn_that_is_spent(system, trigger):
    fight = crypt(f"{system} rolls=auto", "gm: /begin").fight
    move = Move(turn=runner.turn_for(fight, [c for c in fight.creatures if c.name == "Ogre"]))
    assert runner.allows(fight, trigger, move)
    runner.fire(fight, Trigger.SKIP, move)
    assert runner.objection(fight, trigger, move) is Why.HAS_ACTED


@pytest.mark.parametrize("system", CHARTS)
def test_a_wait_puts_forward_only_moves_that_its_state_has(system):
    chart = CHARTS[system]
    rows = {(row.trigger, source) for row in chart.moves for source in chart.sources(row)}
    for state in chart.states:
        answers = [offer.trigger for offer in state.wait.offers if not offer.aside]
        for trigger in filter(None, (*answers, state.wait.overdue)):
            assert (trigger, state.name) in rows
