import asyncio

import pytest

from tests.support import matrix
from tests.support.gateway import Gateway
from tests.support.matrix import PASSWORD, Person, Room
from tests.support.servers import Synapse, until, whosup


@pytest.fixture(scope="session")
def synapse(tmp_path_factory):
    synapse = Synapse(tmp_path_factory.mktemp("synapse")).start()
    yield synapse
    synapse.kill()


@pytest.fixture
async def gateway(synapse):
    async with Gateway(synapse.url) as gateway:
        yield gateway


@pytest.fixture
async def people(synapse, tmp_path):
    names = ("gm", "ann", "tom")
    people = {n: Person(synapse, await matrix.register(synapse, n), tmp_path) for n in names}
    await until(lambda: all(person.client.olm.account.shared for person in people.values()))
    yield people
    for person in people.values():
        await person.close()


@pytest.fixture
async def account(synapse):
    return await matrix.register(synapse, "whosup")


@pytest.fixture
def settings(gateway, account):
    return {
        "MATRIX_HOMESERVER": gateway.url,
        "MATRIX_USER": account["user_id"],
        "MATRIX_PASSWORD": PASSWORD,
    }


@pytest.fixture
def bot(start_bot, settings):
    return start_bot(**settings)


@pytest.fixture
def run(settings, server, tmp_path):
    """A subcommand, in a thread: the gateway needs this one."""

    async def run(command, **changes):
        given = settings | {"REDIS_URL": server.url} | changes
        done = await asyncio.to_thread(whosup, tmp_path, command, **given)
        assert "Traceback" not in done.stderr and PASSWORD not in done.stderr + done.stdout
        return done

    return run


@pytest.fixture
def new_room(people, account):
    def create(*names, **how):
        return Room.create({n: people[n] for n in names or people}, account["user_id"], **how)

    return create
