"""The goal of standing orders, in every system."""

from copy import copy

import pytest

from fsm.charts import CHARTS
from tests import handoffs

pytestmark = pytest.mark.parametrize("system", CHARTS)


@pytest.mark.parametrize("pace", ["written", "fast"])
def test_with_the_foes_on_orders_no_hand_off_is_the_gms(system, pace):
    table = handoffs.fight(f"{system} pace={pace}", 1, handoffs.FOES_ON_ORDERS)
    assert not any("gm" in called for called in handoffs.calls(table))
    log = table.play("gm: /log all").posts[0].file[1]
    assert "🎯 Ogre →" in log and "They swarm." in log


def test_a_player_who_never_looks_is_never_waited_for_and_still_fights(system):
    present = handoffs.fight(system, 1, "gm: /hp party =500")
    absent = copy(present)
    absent.play(handoffs.ONE_ABSENT)
    began, called = absent.now, handoffs.calls(absent)
    assert not any("kim" in some for some in called) and absent.now == began
    assert len(called) <= handoffs.in_a_round(present)
    assert "🎯 Lark →" in absent.play("kim: /log").reply
