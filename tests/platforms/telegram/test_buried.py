"""A card under chatter. The worker runs in this process, so that its clock can be moved."""

import asyncio
import time

import pytest

from bot.common.config import TelegramConfig
from bot.platforms.telegram.platform import Telegram
from tests.process.test_telegram import MIRA_IS_UP
from tests.support.botapi import ME, TOKEN
from tests.support.group import Group
from tests.support.servers import until
from tests.support.store import all_is_sent
from tests.support.wire import working

pytestmark = pytest.mark.slow


@pytest.fixture
async def group(api, redis):
    group = Group(api)
    api.admins[group.id].add(ME["id"])
    telegram = Telegram(TelegramConfig(TOKEN, api_url=api.url, paced=False))
    telegram.now = telegram.scroll.clock = lambda: time.time() + api.skew
    async with working(telegram, redis) as worker:
        await group.play(MIRA_IS_UP)
        await group.shows("Mira is up")
        await until(lambda: all_is_sent(redis, group.table))
        group.stored = lambda: worker.dispatcher.tables.load(group.table)
        yield group


async def after(group, seconds):
    """The card, once the worker has had a look."""
    group.api.skew += seconds
    await asyncio.sleep(1.3)
    return group.card


async def test_it_comes_back_unpinged_after_a_quiet_minute_and_once_an_hour(group):
    first, before = group.card, await group.stored()
    await group.play("tom: ha\n" * 19)
    assert await after(group, 70) is first
    await group.say("tom", "ho")
    assert await after(group, 50) is first
    await group.say("zed", "and another thing")
    assert await after(group, 50) is first
    assert await group.stored() == before

    await after(group, 15)
    second = await until(lambda: group.card is not first and group.card)
    assert "Mira is up" in second.text and first.pinged and not second.pinged
    await until(lambda: not first.buttons)

    before = await group.stored()
    await group.play("tom: ha\n" * 20)
    assert await after(group, 70) is second and await group.stored() == before
    assert await after(group, 3400) is second
    await after(group, 200)
    await until(lambda: group.card is not second)
    await group.tap("ann", "Done")
    await group.shows("who goes")


@pytest.mark.parametrize("then", ["ann: /done", "gm: /pause", "gm: /end"])
async def test_it_stays_if_play_has_moved_on_or_stopped(group, redis, then):
    await group.play("tom: ha\n" * 20 + then)
    await until(lambda: all_is_sent(redis, group.table))
    count = len(group.messages)
    await after(group, 70)
    assert len(group.messages) == count
