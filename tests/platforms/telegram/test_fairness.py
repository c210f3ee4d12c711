"""No chat and no member holds up the rest, and nothing sent in time is passed over."""

import asyncio

import pytest

from bot.common.config import TelegramConfig
from bot.platforms.telegram import polling
from bot.platforms.telegram.api import Api
from tests.process.test_telegram import MIRA_IS_UP, SETUP, names
from tests.support.botapi import TOKEN
from tests.support.group import Group
from tests.support.servers import until


@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBUserWarning")
async def test_a_batch_that_telegram_cut_short_is_not_taken_for_the_last(api):
    for _ in range(150):
        api.push(Group(api).saying("ann", "/pause"))
    client, handled, when_caught_up = Api(TelegramConfig(TOKEN, api.url)), [], []
    # The worker that polled before asked for the same updates a moment ago.
    await client.call("getUpdates", allowed_updates=["message"])

    async def handle(update):
        handled.append(update)

    def report(caught_up):
        when_caught_up.extend([len(handled)] * caught_up)

    task = asyncio.create_task(polling.poll(client, handle, report))
    await until(lambda: when_caught_up)
    task.cancel()
    await asyncio.gather(task, client.transport.shutdown(), return_exceptions=True)
    assert when_caught_up[0] == 150


async def stall(api, group):
    """Leaves 150 moves queued behind a call that Telegram never answers."""
    api.hung.add("getFile")
    document = {"file_id": "f", "file_unique_id": "f"}
    api.push(group.saying("gm", caption="/import", document=document))
    for _ in range(150):
        api.push(group.saying("gm", "/minions 1 Rat"))
    await until(lambda: api.hangs)


@pytest.mark.slow
async def test_a_stalled_chat_holds_up_no_other_and_a_crash_loses_none_of_its_moves(
    api, bot, group, redis
):
    await group.play(SETUP)
    await stall(api, group)
    other = Group(api, -2002)
    await other.play(MIRA_IS_UP + "\ngm: /set remind=1s")
    await other.hears("we have been waiting")
    assert not api.queue and "Rat 1" not in await names(redis, group)
    bot.kill()
    api.hung.clear()
    api.files["f"] = b"no export"
    api.push(group.saying("gm", "/foe Last"))
    bot.start()
    await group.shows("Last")
    assert (await names(redis, group))[-151:] == [f"Rat {n}" for n in range(1, 151)] + ["Last"]

    async def nothing_is_left_aside():
        return not await redis.ask("KEYS", "*inbox*")

    await until(nothing_is_left_aside)


@pytest.mark.slow
async def test_no_deadline_falls_on_a_move_that_is_waiting_its_turn_to_be_read(api, group):
    await group.play(MIRA_IS_UP + "\ngm: /set deadline=2s")
    api.hung.add("getChatMember")
    api.push(group.saying("zed", "/gm"))
    api.push(group.saying("ann", "/done"))
    await group.shows("gm: who goes")
    assert not any("skipped" in m.text or "not your turn" in m.text for m in group.messages)


@pytest.mark.slow
async def test_a_hung_question_about_admins_is_given_up_and_not_asked_over_and_over(api, group):
    await group.play(MIRA_IS_UP)
    api.hung.add("getChatMember")
    for number in range(120):
        api.push(group.saying(f"zed{number % 3}", "/gm"))
    api.push(group.saying("ann", "/done"))
    await Group(api, -2002).play(MIRA_IS_UP)
    await Group(api, -2002).shows("Mira is up")
    await group.shows("gm: who goes")
    await group.hears("Telegram did not answer")
    assert api.hangs == 1
