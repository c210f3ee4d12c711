"""What every chart must say for itself."""

import re

import pytest

from bot.engine.cards import waiting
from fsm import runner
from fsm.chart import Trigger
from fsm.charts import CHARTS
from rules.fight import Move
from rules.refusals import Why
from tests.support.servers import ROOT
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


def naming(pattern, *folders):
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    assert files
    return [path.name for path in files if re.search(pattern, path.read_text(encoding="utf-8"))]


def test_what_surrounds_a_fight_names_no_trigger_of_one_system():
    triggers = [{row.trigger for row in chart.moves} for chart in CHARTS.values()]
    particular = "|".join(t.name for t in Trigger if not all(t in known for known in triggers))
    assert not naming(rf"Trigger\.({particular})\b", "bot/engine", "bot/views", "bot/inbound")


def test_views_cannot_reach_the_seed():
    table = crypt().state
    assert table.game.fight.seed and not waiting.public(table, []).fight.seed
    assert not naming(r"\.seed\b|\.dice\(", "bot/views", "bot/systems", "bot/engine/cards")
