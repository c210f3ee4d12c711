import pytest

from tests.load import faults
from tests.load.players import EXTRAS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "plan", faults.SHORT, ids=["one Redis, polling, Matrix", "Cluster, webhook"]
)
async def test_a_short_fault_run(plan, tmp_path):
    tally = await faults.Run(plan, 1, tmp_path).run()
    assert {name: tally[name] for name in faults.FAILURES} == dict.fromkeys(faults.FAILURES, 0)
    assert tally["moves"] >= plan.moves and all(tally[kind] for kind in faults.FAULTS)
    assert tally["rich messages"] and tally["moves taken back by a restore"]
    assert tally["edits"] and tally["answers to menus"]
    assert all(tally[kind] for kind in EXTRAS) and tally["pictures in the chat"]
    assert bool(tally["moves on Matrix"]) == plan.matrix
