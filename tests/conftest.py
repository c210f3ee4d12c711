import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.support import servers, store
from tests.support.madeup import _in_other_languages, pytest_addoption  # noqa: F401

QUICK = {
    "deadline": None,
    "database": None,
    "phases": [Phase.generate],
    "suppress_health_check": list(HealthCheck),
}
settings.register_profile("quick", derandomize=True, max_examples=10, **QUICK)
settings.register_profile("seeded", derandomize=True, max_examples=60, **QUICK)
settings.register_profile("long", max_examples=600, **QUICK)
settings.load_profile("quick")


@pytest.fixture
def running():
    """Starts a process, and sees that it ends with the test."""
    started = []

    def start(process):
        started.append(process)
        return process.start()

    yield start
    for process in reversed(started):
        process.kill()
    for process in started:
        if isinstance(process, servers.Bot):
            print(process.output)
            assert "Traceback" not in process.output and '  File "' not in process.output


@pytest.fixture
def server(running, tmp_path):
    return running(servers.Redis(tmp_path / "redis"))


@pytest.fixture
async def redis(server):
    async with store.connected(server.url) as connection:
        yield connection


@pytest.fixture
async def api():
    from tests.support.botapi import BotApi

    async with BotApi() as api:
        yield api
    assert not api.violations


@pytest.fixture
def start_bot(running, server, tmp_path):
    def start(**settings):
        return running(
            servers.Bot(tmp_path, **{"REDIS_URL": server.url, "WHOSUP_PACE": "off"} | settings)
        )

    return start
