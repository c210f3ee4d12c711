"""Nothing is entrusted to a store that says it forgets."""

from pathlib import Path

import pytest

from bot.store import safety
from bot.store.nodes import Node
from tests.support.servers import Redis, until, whosup

pytestmark = pytest.mark.slow

BACKUP = Path(__file__).parents[1] / "samples" / "format-1.jsonl"


@pytest.mark.parametrize(
    ("settings", "line"),
    [
        ("appendfsync always", ""),
        ("appendfsync everysec", ""),
        ("maxmemory-policy allkeys-lru", ""),
        ("maxmemory 1gb", ""),
        ("appendonly no", "appendonly yes"),
        ("appendfsync no", "appendfsync always"),
        ("no-appendfsync-on-rewrite yes", "no-appendfsync-on-rewrite no"),
        ("maxmemory 1gb maxmemory-policy allkeys-lru", "maxmemory-policy noeviction"),
        ("maxmemory 1gb maxmemory-policy allkeys-random", "maxmemory-policy noeviction"),
    ],
)
async def test_each_way_of_forgetting_is_found_with_its_line(server, redis, settings, line):
    server.client.execute_command("CONFIG", "SET", *settings.split())
    how = safety.how_it_forgets(await redis.survey())
    assert f"`{line}`" in how if line else not how


async def test_a_server_that_forbids_config_is_judged_by_its_info(server, redis):
    server.client.config_set("appendonly", "no")
    server.client.execute_command("ACL", "SETUSER", "default", "-config")
    assert "`appendonly yes`" in safety.how_it_forgets(await redis.survey())


@pytest.mark.parametrize(
    ("version", "fsync", "forgets"),
    [
        ("7.0.15", "always", False),
        ("7.0.15", "everysec", True),
        ("7.0.15", None, True),
        ("7.2.0", None, False),
        ("10.0.1", "everysec", False),
    ],
)
def test_a_server_too_old_to_tell_of_its_syncs_forgets(version, fsync, forgets):
    settings = {"appendfsync": fsync, "no-appendfsync-on-rewrite": "no"} if fsync else {}
    node = Node({"redis_version": version, "aof_enabled": 1}, settings)
    assert bool(safety.how_it_forgets([node])) == forgets


async def test_a_stock_server_is_refused_until_the_host_accepts_the_risk(
    tmp_path, running, api, start_bot
):
    stock = running(Redis(tmp_path / "stock", "--appendonly", "no"))
    for command in (["run"], ["check"], ["restore", BACKUP], ["play", "--table", "crypt"]):
        settings = api.settings if command == ["run"] else {}
        done = whosup(tmp_path, *command, REDIS_URL=stock.url, **settings)
        said = done.stdout + done.stderr
        assert done.returncode == 1 and "`appendonly yes`, `appendfsync always`" in said
        assert "WHOSUP_ACCEPT_DATA_LOSS=yes" in said and not stock.client.keys("*:table:*")
    # What it holds can always be taken out.
    assert whosup(tmp_path, "backup", "out.jsonl", REDIS_URL=stock.url).returncode == 0
    start_bot(**api.settings, REDIS_URL=stock.url, WHOSUP_ACCEPT_DATA_LOSS="yes")
    await until(lambda: stock.client.keys("*:lease:*"))
