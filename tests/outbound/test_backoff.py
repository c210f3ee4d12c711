import pytest

from bot.common.backoff import Backoff
from bot.outbound.platform import Barred, Later, Trouble, Unreachable


def failing(*faults):
    left = list(faults)

    async def call():
        if left:
            raise left.pop(0)
        return "done"

    return lambda: call()


def test_pauses_double_up_to_the_most():
    assert [Backoff(0.25, 1.5).pause(n) for n in (1, 2, 3, 4, 10**6)] == [0.25, 0.5, 1, 1.5, 1.5]


async def test_each_failure_is_reported_until_one_try_succeeds():
    seen = []

    async def failed(fault, count):
        seen.append((str(fault), count))

    call = failing(Unreachable("a"), Unreachable("b"))
    assert await Backoff(0, 0).retry(call, on=Trouble, failed=failed) == "done"
    assert seen == [("a", 1), ("b", 2)]


async def test_a_server_that_names_the_pause_is_believed():
    assert await Backoff(3600, 3600).retry(failing(Later(0)), on=Trouble) == "done"


@pytest.mark.parametrize(
    "faults", [[KeyError()], [Barred()], [Unreachable(), Unreachable()]], ids=repr
)
async def test_other_faults_and_the_last_try_are_raised(faults):
    with pytest.raises(type(faults[-1])):
        await Backoff(0, 0, tries=2).retry(failing(*faults), on=Trouble, unless=Barred)
