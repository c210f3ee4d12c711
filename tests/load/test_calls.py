"""A table that uses no feature does not pay for it."""

from tests.load.calls import calls_of_a_tap


def test_a_taps_step_makes_under_1300_calls():
    assert 500 < calls_of_a_tap() < 1300, "see: uv run python -m tests.load.calls --where"
