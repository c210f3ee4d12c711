"""Replicas, lazy disks and dead nodes: a move that is acknowledged is safe, and play goes on."""

import asyncio
import resource
import shutil
import signal
from itertools import count

import pytest
import redis as redis_py

from bot.chat import Input
from bot.common.config import Config
from bot.inbound.dispatcher import Dispatcher
from bot.runtime.keeper import Keeper
from bot.runtime.monitor import Monitor
from bot.store import confirming, keys
from bot.store.inbox import Inbox
from bot.store.leases import Leases
from bot.store.profiles import Profiles
from bot.text.spans import plain
from tests.support.failover import Pair
from tests.support.group import Group, id_of
from tests.support.servers import Bot, Cluster, until, whosup
from tests.support.store import connected, stored
from tests.support.table import person
from tests.text.test_blocks import OLD

pytestmark = pytest.mark.slow

TABLE = "test:table"
_IDS = count()


def play(redis, text, table=TABLE, who="gm"):
    dispatcher = Dispatcher(redis, None, lambda table, parcels: None)
    return asyncio.create_task(dispatcher.handle(Input(str(next(_IDS)), table, person(who), text)))


async def foes(redis):
    return [creature.name for creature in (await stored(redis, TABLE)).game.fight.creatures]


@pytest.fixture
async def pair(tmp_path):
    async with Pair(tmp_path) as pair:
        yield pair


async def test_play_goes_on_when_the_old_primary_still_answers_as_a_replica(pair):
    async with connected(pair.url) as redis:
        await play(redis, "/fight")
        await pair.hand_over()
        assert (await asyncio.wait_for(play(redis, "/foe Ogre"), 20)).ok
        assert await foes(redis) == ["Ogre"]


async def test_a_move_that_the_replica_lacks_is_not_acknowledged_and_outlives_a_failover(pair):
    async with connected(pair.url) as redis:
        await redis.survey()
        await play(redis, "/fight")
        # A new replica has nothing on its own disk until it has written its first log.
        rewriting = ("aof_rewrite_in_progress", "aof_rewrite_scheduled")
        await until(lambda: not any(map(pair.replica.client.info("persistence").get, rewriting)))
        await pair.replica.stop()
        move = play(redis, "/foe Ogre")
        await until(lambda: pair.primary.client.info("clients")["blocked_clients"])
        assert not move.done()
        pair.primary.process.send_signal(signal.SIGSTOP)
        pair.replica.start()
        await pair.fail_over()
        assert (await move).ok and await foes(redis) == ["Ogre"]


async def test_past_the_bound_play_goes_on_and_health_says_what_is_at_risk(
    pair, monkeypatch, tmp_path
):
    monkeypatch.setattr(confirming, "BOUND_MS", 200)
    async with connected(pair.url) as redis:
        await redis.survey()
        keeper = Keeper(redis, Config({"WHOSUP_DATA_DIR": str(tmp_path)}))
        pair.replica.process.send_signal(signal.SIGSTOP)
        assert (await play(redis, "/fight")).ok
        [cause] = await Monitor(redis, [], keeper.troubles).look()
        assert "a failover would lose" in cause.line and not cause.is_fatal
        pair.primary.client.config_resetstat()
        assert (await play(redis, "/foe Ogre")).ok
        assert "cmdstat_wait" not in pair.primary.client.info("commandstats")
        pair.replica.process.send_signal(signal.SIGCONT)

        async def has_passed():
            await redis.look_at_the_risks()
            return not keeper.troubles()

        await until(has_passed)


@pytest.mark.parametrize(("fsync", "waits"), [("everysec", True), ("always", False)])
async def test_only_a_server_that_syncs_later_is_waited_for(server, redis, fsync, waits):
    server.client.config_set("appendfsync", fsync)
    await redis.survey()
    for who, line, is_allowed, must_last in (
        ("gm", "/fight", True, True),
        ("gm", "/help", True, False),
        ("zed", "/kill Nobody", False, False),
        # If it came again after a loss, it might be allowed by then.
        ("gm", "/kill Nobody", False, True),
        ("gm", "/status", True, True),
        ("gm", "/quiet 23-07 UTC", True, True),
    ):
        server.client.config_resetstat()
        assert (await play(redis, line, who=who)).ok == is_allowed and not redis.risks
        has_waited = "cmdstat_waitaof" in server.client.info("commandstats")
        assert has_waited == (waits and must_last), (who, line)


async def test_a_server_that_will_not_confirm_is_a_risk_and_no_fault(server, redis):
    server.client.config_set("appendfsync", "everysec")
    server.client.execute_command("ACL", "SETUSER", "default", "-waitaof")
    await redis.survey()
    assert (await play(redis, "/fight")).ok and redis.risks == [confirming.UNSYNCED]


async def test_updates_that_a_release_set_aside_are_still_found(server, redis):
    server.client.zadd("whosup:{0}:inbox:telegram", {f"telegram:-1 {7:020} {{}}": 0})
    for _ in range(2):
        assert await Inbox(redis, "telegram").all() == [("telegram:-1", 7, "{}")]


async def test_a_cluster_that_syncs_later_is_waited_for(tmp_path, running):
    cluster = running(Cluster(tmp_path, "--appendfsync", "everysec"))
    async with connected(cluster.url) as redis:
        await redis.survey()
        opened = await asyncio.gather(*(play(redis, "/fight", f"test:{n}") for n in range(20)))
        assert all(outcome.ok for outcome in opened) and not redis.risks
        assert all("cmdstat_waitaof" in node.client.info("commandstats") for node in cluster.nodes)
        cluster.nodes[1].kill()
        moves = [play(redis, "/foe Ogre", f"test:{n}") for n in range(20)]
        await asyncio.wait(moves, return_when=asyncio.FIRST_COMPLETED)
        cluster.nodes[1].start()
        assert all(outcome.ok for outcome in await asyncio.gather(*moves))


async def test_check_and_the_start_find_a_cluster_that_would_stop_whole(
    tmp_path, running, api, start_bot
):
    cluster, line = running(Cluster(tmp_path / "cluster")), "`cluster-require-full-coverage no`"
    assert line not in whosup(tmp_path, "check", REDIS_URL=cluster.url).stdout
    cluster.nodes[1].client.config_set("cluster-require-full-coverage", "yes")
    found = whosup(tmp_path, "check", REDIS_URL=cluster.url).stdout.splitlines()
    assert any(each.startswith("MEND") and line in each for each in found)
    bot = start_bot(**api.settings, REDIS_URL=cluster.url)
    await until(lambda: line in bot.output)


async def test_check_finds_a_cluster_whose_roll_hangs_on_one_node(tmp_path, running):
    cluster = running(Cluster(tmp_path / "cluster"))
    assert "three primaries" not in whosup(tmp_path, "check", REDIS_URL=cluster.url).stdout
    taker = cluster.nodes[1].client.execute_command("CLUSTER", "MYID")
    for node in (cluster.nodes[1], cluster.nodes[0], cluster.nodes[2]):
        node.client.execute_command("CLUSTER", "SETSLOT", 1584, "NODE", taker)
    found = whosup(tmp_path, "check", REDIS_URL=cluster.url).stdout.splitlines()
    assert any(each.startswith("MEND") and "1584, 9842, 13907" in each for each in found)


async def test_saves_on_a_dead_node_hold_up_no_table(tmp_path, running):
    cluster = running(Cluster(tmp_path, "--cluster-node-timeout", "1000"))
    dead = node_of(person("gm").id)
    table = next(name for n in range(30) if node_of(name := f"test:{n}") != dead)
    async with connected(cluster.nodes[dead - 1].url) as redis:
        await play(redis, "/fight\n/foe Ogre", table)
        cluster.nodes[dead].kill()
        for line in ("/save Den", "/load Den"):
            outcome = await asyncio.wait_for(play(redis, line, table), 20)
            assert not outcome.ok and "cannot reach" in plain(outcome.reply)
        assert (await asyncio.wait_for(play(redis, "/foe Wolf", table), 20)).ok


async def test_a_bestiary_serves_a_table_on_another_node_and_once_down_holds_none_up(
    tmp_path, running
):
    cluster = running(Cluster(tmp_path, "--cluster-node-timeout", "1000"))
    dead = node_of(person("gm").id)
    table = next(name for n in range(30) if node_of(name := f"test:{n}") != dead)
    async with connected(cluster.nodes[dead - 1].url) as redis:
        await play(redis, f"/fight\n/foe {OLD}", table)
        assert (await play(redis, "/end\n/fight", table)).ok
        recalled = await play(redis, "/foe Cinder Wyrm", table)
        assert "From your bestiary" in plain(recalled.reply)
        cluster.nodes[dead].kill()
        outcome = await asyncio.wait_for(play(redis, "/foe Wolf", table), 20)
        assert outcome.ok and "cannot reach your bestiary" in plain(outcome.reply)


def node_of(name):
    return redis_py.crc.key_slot(keys.of("table", name).encode()) * 3 // 16384


@pytest.mark.parametrize("dead", range(3))
async def test_a_table_whose_own_node_is_up_plays_on(tmp_path, running, api, start_bot, dead):
    cluster = running(Cluster(tmp_path / "cluster", "--cluster-node-timeout", "1000"))
    groups = [Group(api, -number) for number in range(1, 30)]
    here, there = (next(g for g in groups if (node_of(g.table) == dead) == d) for d in (0, 1))
    names = (f"ann{letter}" for letter in "abcdefghijklmnop")
    ann = next(name for name in names if node_of(f"telegram:{id_of(name)}") == dead)
    settings = api.settings | {"REDIS_URL": cluster.nodes[dead - 1].url}
    bot = start_bot(**settings)
    await here.play("gm: /fight classic rolls=auto remind=2s")
    cluster.nodes[dead].kill()
    api.push(there.saying("gm", "/fight"))
    await here.play(f"{ann}: /join Mira +40")
    await here.shows("Mira")
    bot.kill()
    start_bot(**settings)
    await here.play("gm: /foe Ogre\ngm: /begin")
    await here.hears("we have been waiting")
    cluster.nodes[dead].start()
    await there.shows("Who is in?")
    await here.play(f"{ann}: /done")
    async with connected(cluster.url) as redis:
        assert here.table in (await Profiles(redis).load(f"telegram:{id_of(ann)}")).seats


async def test_a_cluster_has_one_listener_at_most_and_soon_has_one(tmp_path, running):
    cluster = running(Cluster(tmp_path))
    async with connected(cluster.url) as redis:
        crew = [Leases(redis, "test") for _ in range(3)]
        for worker, shard in zip(crew, (0, 1, 3), strict=True):
            await redis.ask("HSET", keys.in_shard(shard, "listener", "test"), "worker", worker.me)
        listeners = [sum([(await w.roll_call(True)).i_listen for w in crew]) for _ in range(6)]
        assert (listeners[0], max(listeners), listeners[-1]) == (0, 1, 1)


async def test_a_server_put_back_while_the_bot_was_down_is_noticed(
    api, server, start_bot, tmp_path
):
    bot, group = start_bot(**api.settings), Group(api)
    await group.play("gm: /fight")
    await group.shows("Who is in?")
    shutil.copytree(files := server.folder / "appendonlydir", tmp_path / "copy")
    await group.play("gm: /foe Ogre\ngm: /begin")
    await bot.stop()
    server.kill()
    shutil.copytree(tmp_path / "copy", files, dirs_exist_ok=True)
    server.start()
    start_bot(**api.settings)
    await group.hears("My records have gone back")
    await group.shows("Who is in?")


async def test_a_flush_under_the_bot_is_logged_and_the_store_claimed_again(api, server, start_bot):
    bot = start_bot(**api.settings)
    await until(lambda: server.client.keys("*:lease:*"))
    server.client.flushall()
    await until(lambda: "has been emptied" in bot.output)
    assert server.client.keys("*telegram account")


async def test_a_server_that_begins_to_forget_is_reported(api, server, start_bot):
    bot = start_bot(**api.settings)
    await until(lambda: server.client.keys("*:lease:*"))
    server.client.config_set("appendonly", "no")
    await until(lambda: "Not ready: The Redis at REDIS_URL forgets" in bot.output)


async def test_with_no_room_the_embedded_server_waits_and_the_host_is_told(api, running, tmp_path):
    bot, group = running(Bot(tmp_path, **api.settings, WHOSUP_PACE="off")), Group(api)
    await group.play("gm: /fight")
    _, most = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (100_000, most))
    [socket] = tmp_path.glob("data/redis/redis.sock")
    redis_py.Redis(unix_socket_path=str(socket), retry=None).shutdown()
    api.push(group.saying("gm", "/foe Ogre"))
    await until(lambda: "cannot write in" in bot.output)
    assert not socket.exists() and "Start it" not in bot.output
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (most, most))
    await group.shows("Ogre")
