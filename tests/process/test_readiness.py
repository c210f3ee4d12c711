"""What the host is told: /healthz, /readyz, the log and the metrics."""

import asyncio
import logging
import re
import subprocess
import sys
from textwrap import dedent

import aiohttp
import pytest

from bot.common import metrics
from bot.common.config import Misconfigured
from bot.outbound.health import Health
from bot.outbound.platform import Barred, Muted, Unreachable
from bot.runtime import monitor, platform_worker, web
from bot.runtime.monitor import Monitor, judge
from tests.support.servers import ROOT, free_port, until
from tests.support.wire import Wire, working

NOW = 10_000


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(platform_worker, "TICK_ALONE", 0.02)


@pytest.fixture
async def get(redis, wire):
    port = free_port()
    async with web.serving(("127.0.0.1", port), redis, [wire]), aiohttp.ClientSession() as http:

        async def get(path):
            async with http.get(f"http://127.0.0.1:{port}/{path}") as response:
                return response.status, await response.text()

        yield get


@pytest.fixture
def wire():
    return Wire()


def worker(answered=1, delivered=500, failed=()):
    """How many seconds ago each was."""
    failed_at = [NOW - ago for ago in failed]
    return Health(NOW - answered, "", NOW - delivered, failed_at, "502")


@pytest.mark.parametrize(
    ("workers", "causes"),
    [
        ([worker(answered=59)], []),
        ([worker(answered=61)], ["silent"]),
        ([worker(answered=61), worker(answered=5)], []),
        ([worker(failed=(59, 0))], []),
        ([worker(failed=(65, 1))], ["sending"]),
        ([worker(failed=(65, 40)), worker(failed=(30, 1))], ["sending"]),
        ([worker(failed=(65, 1)), worker(delivered=20)], []),
        ([worker(failed=(100, 100))], []),
        ([worker(failed=(450, 350))], []),
        ([worker(answered=70, failed=(65, 1))], ["silent", "sending"]),
    ],
)
def test_a_platform_is_judged_by_all_workers_calls(workers, causes):
    assert [cause.kind for cause in judge("test", workers[0], workers[1:], NOW)] == causes


@pytest.mark.parametrize(
    ("spoil", "word"),
    [
        ("CONFIG SET maxmemory 1", "OOM"),
        ("CONFIG SET min-replicas-to-write 1", "NOREPLICAS"),
        ("REPLICAOF 127.0.0.1 1", "READONLY"),
        ("ACL SETUSER default -set", "NOPERM"),
    ],
)
async def test_a_store_that_answers_but_takes_no_writes_is_unhealthy(server, get, spoil, word):
    assert await get("healthz") == (200, "ok\n")
    server.client.execute_command(*spoil.split())
    status, text = await get("healthz")
    assert status == 503 and f"Redis refuses writes ({word})" in text
    assert text in (await get("readyz"))[1]


async def test_each_change_is_logged_once_and_has_a_metric(redis, wire, get, caplog):
    caplog.set_level(logging.INFO, "bot")
    trouble = metrics.TROUBLE.labels("test", "webhook")._value
    wire.health.answered()
    wire.health.problem("webhook", "The webhook fails. Mend it.")
    for _ in range(2):
        assert await get("readyz") == (503, "The webhook fails. Mend it.\n")
        assert await get("healthz") == (200, "ok\n")
    assert trouble.get() == 1 and "whosup_ready 0.0" in (await get("metrics"))[1]
    wire.health.problem("webhook", "")
    for _ in range(2):
        assert await get("readyz") == (200, "ok\n")
    assert trouble.get() == 0 and "whosup_ready 1.0" in (await get("metrics"))[1]
    assert caplog.messages == [
        "Not ready: The webhook fails. Mend it.",
        "That has passed: The webhook fails.",
    ]


async def test_a_worker_is_ready_on_anothers_word_and_knows_its_problems(redis, get):
    assert "answered no call" in (await get("readyz"))[1]
    other = Wire()
    other.health.answered()
    await (theirs := Monitor(redis, [other])).look()
    assert await get("readyz") == (200, "ok\n")
    other.health.problem("webhook", "The webhook fails.")
    await theirs.look()
    assert await get("readyz") == (503, "The webhook fails.\n")


async def test_an_idle_bot_probes_and_only_the_platforms_own_failures_count(redis, wire, get):
    async with working(wire, redis):
        await until(lambda: wire.health.answered_at)
        wire.troubles = {"test:muted": Muted(), "test:out": Barred(), "test:1": Unreachable("502")}
        for table in ("test:muted", "test:out"):
            await wire.play(table, "gm: /fight")
            await wire.settled(table)
        assert not wire.health.failed_at
        await wire.play("test:1", "gm: /fight")
        await until(lambda: wire.health.failed_at)
        assert await get("readyz") == (200, "ok\n")
        wire.health.failed_at[0] -= monitor.PATIENCE
        assert "failed every message for a minute (502)" in (await get("readyz"))[1]
        await wire.play("test:2", "gm: /fight")
        await wire.settled("test:2")
        assert await get("readyz") == (200, "ok\n")


@pytest.mark.parametrize("fault", [KeyError(), Misconfigured("Mend the token.")], ids=repr)
async def test_a_dead_loop_is_unhealthy(redis, wire, get, fault, caplog, monkeypatch):
    broken, listen = asyncio.Event(), wire.listen

    async def until_broken():
        wire.caught_up = True
        await broken.wait()
        raise fault

    wire.listen = until_broken
    async with working(wire, redis):
        broken.set()
        await until(lambda: wire.health.dead)
        status, text = await get("healthz")
        assert status == 503 and text.startswith("Test is not being served.")
        if isinstance(fault, Misconfigured):
            assert "Mend the token." in text
            return
        wire.listen = listen
        monkeypatch.setattr(platform_worker, "LISTENER_LASTS", 0.1)
        await until(lambda: not wire.health.dead)
        assert await get("healthz") == (200, "ok\n")
    assert caplog.text.count("failed, and starts again") == 1


async def test_another_bot_is_kept_off_the_store_unless_it_replaces_the_first(redis):
    async with working(Wire(bot="1"), redis):
        with pytest.raises(Misconfigured, match=r"bot 1, and this is 2.*WHOSUP_REPLACES=1"):
            await working(Wire(bot="2"), redis).__aenter__()
    async with working(Wire(bot="2"), redis, replaces=frozenset("1")):
        pass
    with pytest.raises(Misconfigured, match="bot 2, and this is 1"):
        await working(Wire(bot="1"), redis).__aenter__()


@pytest.mark.slow
async def test_composes_health_check_follows_the_real_process(api, start_bot, server):
    port, compose = free_port(), (ROOT / "docker-compose.yml").read_text()
    script = dedent(re.search(r"- \|\n((?: {8}.*\n)+)", compose)[1])
    command = [sys.executable, "-c", script.replace("8080", str(port))]

    async def says(status, words):
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
        return done.returncode == status and words in done.stdout

    bot = start_bot(**api.settings, WHOSUP_LISTEN=f"127.0.0.1:{port}")
    await until(lambda: says(0, "ok"))
    server.client.config_set("maxmemory", "1")
    assert await says(1, "Raise its maxmemory") and "Not ready: Redis refuses writes" in bot.output
