"""Several workers, the webhook, and what an operator sees."""

import asyncio
import io
import re

import aiohttp
import pytest

from tests.process.test_telegram import MIRA_IS_UP
from tests.support.botapi import Refuse
from tests.support.group import Group
from tests.support.rich import CHARACTERS, of, rich
from tests.support.servers import free_port, until

pytestmark = pytest.mark.slow

SECRET = {"X-Telegram-Bot-Api-Secret-Token": "hush"}


class Worker:
    def __init__(self, start_bot, http, **settings):
        self.url, self.http = f"http://127.0.0.1:{free_port()}", http
        self.bot = start_bot(WHOSUP_LISTEN=self.url.removeprefix("http://"), **settings)

    async def get(self, path):
        try:
            async with self.http.get(self.url + path) as response:
                return response.status, await response.text()
        except aiohttp.ClientError:
            return 0, ""

    async def metric(self, name):
        found = re.search(
            rf'^whosup_{name}{{platform="telegram"}} (\S+)', (await self.get("/metrics"))[1], re.M
        )
        return found and float(found[1])

    async def holds(self, shards):
        async def it_does():
            return await self.metric("shards_held") == shards

        await until(it_does)

    async def post(self, headers=SECRET, **body):
        async with self.http.post(f"{self.url}/hook/x", headers=headers, **body) as response:
            return response.status


@pytest.fixture
async def start(api, start_bot):
    async with aiohttp.ClientSession() as http:
        yield lambda **more: Worker(start_bot, http, **api.settings | more)


@pytest.fixture
def hooked(start):
    return lambda: start(
        TELEGRAM_WEBHOOK_URL="https://bot.invalid/hook/x", TELEGRAM_WEBHOOK_SECRET="hush"
    )


async def test_the_webhook_checks_its_secret_caps_the_body_and_answers_after_the_commit(
    api, server, hooked
):
    worker, group = hooked(), Group(api)
    await until(lambda: api.webhook)
    assert (api.webhook["url"], api.webhook["secret_token"]) == (
        "https://bot.invalid/hook/x",
        "hush",
    )
    fight = group.saying("gm", "/fight")
    assert await worker.post(json=fight, headers={}) == 403
    assert await worker.post(json=fight, headers=dict.fromkeys(SECRET, "hush2")) == 403
    for too_large in (b" " * 9_000_000, b"[" * 100_000):
        assert await worker.post(data=io.BytesIO(too_large)) == 200
    await until(lambda: worker.bot.output.count("too large for the webhook") == 2)
    assert await worker.post(data=b"{") == 400
    assert await worker.post(json=[1]) == 200
    assert await worker.get("/healthz") == (200, "ok\n")

    server.kill()
    answer = asyncio.create_task(worker.post(json=fight))
    await until(lambda: "Redis is away" in worker.bot.output)
    assert (await worker.get("/healthz"))[0] == 503 and not answer.done()
    server.start()
    assert await answer == 200 and server.client.keys("*:table:*")
    await group.shows("Who is in?")

    long = rich("/roll d1 long", *(of("paragraph", "Ж" * 64) for _ in range(100)))
    original = group.message("ann", **rich("😀" * CHARACTERS))
    assert await worker.post(json=group.saying("gm", **long, reply_to_message=original)) == 200
    await until(lambda: len(group.messages) == 2)


async def test_an_update_that_a_proxy_finds_too_large_holds_no_timer(api, hooked):
    api.webhook_error = "Wrong response from the webhook: 413 Request Entity Too Large"
    worker, group = hooked(), Group(api)
    api.push(group.saying("zed", "/help"))
    await until(lambda: "Let your proxy pass" in worker.bot.output)
    for line in (MIRA_IS_UP + "\ngm: /set remind=2s").strip().splitlines():
        assert await worker.post(json=group.saying(*line.strip().split(": ", 1))) == 200
    await group.hears("we have been waiting")


async def test_workers_share_the_shards_keep_each_chats_order_and_take_over(api, hooked):
    one, two = hooked(), hooked()
    await asyncio.gather(one.holds(8), two.holds(8))
    groups = [Group(api, -number) for number in range(1, 25)]

    async def count(group):
        for number in range(10):
            assert (
                await (one, two)[number % 2].post(json=group.saying("gm", f"/roll d1 {number}th"))
                == 200
            )

    await asyncio.gather(*map(count, groups))
    for group in groups:
        await group.hears("9th")
        assert [message.text[-3] for message in group.messages] == list("0123456789")
        await two.post(json=group.saying("gm", "/fight remind=3s\n/foe Ogre\n/begin"))
    one.bot.kill()
    for group in groups:
        await group.hears("we have been waiting")
    await two.holds(16)


async def test_only_one_worker_polls_and_together_they_keep_to_the_overall_rate(api, start):
    api.limits = True
    workers = [start(WHOSUP_PACE="") for _ in range(2)]
    await asyncio.gather(*(worker.holds(8) for worker in workers))
    groups = [Group(api, -number) for number in range(1, 101)]
    for group in groups:
        api.push(group.saying("gm", "/fight"))
    await until(lambda: all(group.card for group in groups))
    assert api.conflicts == 0
    [poller] = [worker for worker in workers if await worker.metric("inputs_total")]
    poller.bot.kill()
    await Group(api, -999).play("gm: /fight")
    await Group(api, -999).shows("Who is in?")


async def test_metrics_count_inputs_refusals_429s_lag_and_timers(api, start):
    worker, group = start(), Group(api)
    api.errors[group.id] = Refuse(429, "Too Many Requests", retry_after=1)
    await group.play("gm: /fight\nann: /begin")
    await until(lambda: worker.metric("rate_limited_total"))
    api.errors.clear()
    await until(lambda: worker.metric("delivery_lag_seconds_count"))
    assert [
        await worker.metric(name) for name in ("inputs_total", "refusals_total", "timers_overdue")
    ] == [2, 1, 0]
