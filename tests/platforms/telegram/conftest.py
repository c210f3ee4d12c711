import asyncio

import pytest

from tests.support.group import Group
from tests.support.servers import whosup


@pytest.fixture
def bot(api, start_bot):
    return start_bot(**api.settings)


@pytest.fixture
def group(api, bot):
    return Group(api)


@pytest.fixture
def check(api, server, tmp_path):
    """Runs `whosup check`, and gives its exit code and all that it printed."""

    async def run(**settings):
        settings = api.settings | {"REDIS_URL": server.url} | settings
        done = await asyncio.to_thread(whosup, tmp_path, "check", **settings)
        return done.returncode, " ".join((done.stdout + done.stderr).split())

    return run
