"""A worker keeps the tables that it has committed, and never plays on one that is out of date."""

import pytest

from bot.chat import Input
from bot.inbound import dispatcher
from bot.inbound.dispatcher import Dispatcher
from bot.store import backup
from tests.support.failover import Pair, in_step
from tests.support.store import connected, stored
from tests.support.table import person
from tests.support.wire import Wire

TABLE = "test:table"
# Each playing of it gives the card's buttons another stamp.
OPENING = "/fight classic\n/foe Ogre"


def worker(redis):
    return Dispatcher(redis, Wire(), lambda table, parcels: None)


async def say(worker, text, table=TABLE):
    """The same words are the same input, as when a platform sends one again."""
    return await worker.handle(Input(text, table, person("gm"), text))


async def names(redis):
    return [creature.name for creature in (await stored(redis, TABLE)).game.fight.creatures]


async def goes_on_from_the_replay(redis, first, second):
    """The store has lost `OPENING`, which the first worker played. The second plays it again."""
    assert (await say(second, OPENING)).ok
    replayed = await stored(redis, TABLE)
    assert (await say(first, "/foe Wolf")).ok
    assert (await stored(redis, TABLE)).stamp == replayed.stamp
    assert await names(redis) == ["Ogre", "Wolf"]


async def test_a_second_move_reads_no_table(server, redis):
    await say(alone := worker(redis), "/fight")
    server.client.config_resetstat()
    for text in ("/join Mira", "/kill Nobody", "/join Brak"):
        await say(alone, text)
    assert "cmdstat_hmget" not in server.client.info("commandstats")
    assert await names(redis) == ["Mira", "Brak"]


async def test_two_workers_by_turns_lose_nothing_and_refuse_nothing_wrongly(redis):
    one, other = worker(redis), worker(redis)
    await say(one, "/fight")
    await say(other, "/foe Ogre")
    assert (await say(one, "/rename Ogre: Troll")).ok
    assert not (await say(other, "/kill Ogre")).ok
    await say(one, "/foe Wolf")
    assert await names(redis) == ["Troll", "Wolf"]


async def test_after_a_restore_the_same_input_does_not_make_the_same_revision(redis, tmp_path):
    await say(first := worker(redis), "/gm")
    await backup.save(redis, tmp_path / "backup", print)
    await say(first, OPENING)
    await backup.restore(redis, tmp_path / "backup", True, print)
    await goes_on_from_the_replay(redis, first, worker(redis))


@pytest.mark.slow
async def test_nor_does_it_after_a_failover_to_a_replica_that_was_behind(tmp_path):
    async with Pair(tmp_path) as pair, connected(pair.url) as redis, connected(pair.url) as other:
        await say(first := worker(redis), "/gm")
        await in_step(pair)
        pair.replica.client.execute_command("REPLICAOF", "NO", "ONE")
        await say(first, OPENING)
        await pair.fail_over()
        await goes_on_from_the_replay(other, first, worker(other))


async def test_a_step_that_is_refused_or_fails_half_way_leaves_no_trace(redis, monkeypatch):
    await say(alone := worker(redis), "/fight")
    assert not (await say(alone, "/foe Imp\n/kill Nobody")).ok
    with monkeypatch.context() as broken:
        broken.setattr("bot.engine.undo.history.record", lambda *_: 1 / 0)
        assert not (await say(alone, "/foe Bat")).ok
    await say(alone, "/foe Wolf")
    assert await names(redis) == ["Wolf"]


async def test_what_is_kept_is_bounded_in_bytes(redis, monkeypatch):
    monkeypatch.setattr(dispatcher, "KEPT_BYTES", 20_000)
    alone = worker(redis)
    for number in range(20):
        await say(alone, "/fight", f"test:{number}")
    assert (await say(alone, "/fight\n/minions 499 Rat")).ok
    kept = [len(table.doc) for table in alone._kept.values()]
    assert 1 < len(kept) < 20 and sum(kept) <= 20_000
