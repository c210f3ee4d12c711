from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from bot.outbound.pacing import Limit


@given(st.lists(st.sampled_from([0, 0, 0, 0.5, 4, 45]), min_size=40, max_size=120))
def test_a_limit_is_never_passed_and_never_means_a_long_silence(pauses):
    limit, made, now = Limit(20, 60, burst=14), [], 1000.0
    for pause in pauses:
        wanted = now + pause
        now = max(wanted, limit.next_call(made, wanted))
        assert now - wanted < 9
        made.append(now)
    assert all(later - earlier > 59.99 for earlier, later in zip(made, made[20:], strict=False))


def test_under_pressure_the_whole_allowance_is_used():
    limit, made = Limit(20, 60, burst=14), [1000.0]
    while len(made) < 400:
        made.append(max(made[-1], limit.next_call(made, made[-1])))
    assert sum(b - a for a, b in pairwise(made)) < 21 * 60
