"""No clock runs against someone who could not see the card, and the host hears of deafness."""

import asyncio
import time
from contextlib import suppress

import aiohttp
import pytest

from bot.common.config import MatrixConfig
from bot.engine.timers import outages
from bot.platforms.matrix import platform
from tests.platforms.matrix.scripts import MIRA_IS_UP, OGRE_IS_UP
from tests.support.matrix import PASSWORD
from tests.support.servers import free_port, until
from tests.support.store import all_is_sent, stored
from tests.support.wire import working

pytestmark = pytest.mark.slow


async def set_level(room, user, level):
    path = f"/rooms/{room.id}/state/m.room.power_levels"
    levels = await room.host.call("GET", path)
    await room.host.call("PUT", path, levels | {"users": {user: level}})


async def outlast(other, seconds):
    """Another table's later reminder shows that this one's timers have had their chance."""
    await other.play(OGRE_IS_UP + f"\ngm: !set remind={seconds}s")
    await other.hears("we have been waiting")


@pytest.mark.parametrize("way", ["power level", "outage"])
async def test_a_card_that_cannot_be_posted_is_kept_and_its_deadline_waits(
    gateway, bot, new_room, people, redis, run, way
):
    room, other = await new_room(), await new_room("gm")
    await room.play(MIRA_IS_UP + "\nann: !done")
    await room.shows("who goes")
    await until(lambda: all_is_sent(redis, room.table))
    if way == "outage":
        gateway.answer(f"{room.id}/send/", 502, "Bad Gateway")
    else:
        await set_level(room, room.bot, -1)
    await room.say("gm", "!set deadline=2s\n!done Ogre")
    await outlast(other, 4)
    table = await stored(redis, room.table)
    assert len(table.game.fight.current_round.acted) == 2 and not table.bot_is_absent
    if way == "outage":
        gateway.rules.clear()
    else:
        assert bot.output.count("power level there is too low") == 1
        assert f"{room.id} is too low to post" in (await run("check")).stdout
        await set_level(room, room.bot, 0)
    await until(lambda: any(m.pinged == [people["tom"].id] for m in room.messages), 70)
    await room.hears("The deadline has passed")


async def test_a_table_sleeps_while_the_bot_is_out_and_wakes_when_it_is_back(bot, new_room, redis):
    room, other = await new_room(), await new_room("gm")
    await room.play(MIRA_IS_UP + "\ngm: !set deadline=8s")
    first = await room.shows("Deadline")
    await room.host.client.room_kick(room.id, room.bot)
    await outlast(other, 9)
    assert not (await stored(redis, room.table)).game.fight.current_round.acted
    await room.host.client.room_invite(room.id, room.bot)
    await until(lambda: room.card and room.card.id != first.id and "Mira is up" in room.card.text)
    await room.hears("The deadline has passed")


async def test_readyz_says_when_syncs_hang_though_other_calls_are_answered(
    gateway, start_bot, settings, new_room
):
    async def ask(path, status):
        with suppress(aiohttp.ClientError):
            async with aiohttp.request("GET", f"http://{address}/{path}") as answer:
                if answer.status == status:
                    return await answer.text()
        await asyncio.sleep(0.5)
        return None

    address = f"127.0.0.1:{free_port()}"
    bot = start_bot(**settings, WHOSUP_LISTEN=address)
    room = await new_room("gm")
    await until(lambda: ask("readyz", 200))
    gateway.hang("/sync")
    await room.say("gm", "Chatter, which ends the poll in flight.")
    assert "does not answer /sync" in await until(lambda: ask("readyz", 503), 90)
    assert await ask("healthz", 200)
    gateway.rules.clear()
    await until(lambda: ask("readyz", 200))
    assert bot.output.count("Not ready") == 1


async def test_no_one_is_skipped_for_a_deadline_that_fell_in_the_homeservers_outage(
    gateway, account, new_room, people, redis, tmp_path, monkeypatch
):
    monkeypatch.setattr(platform, "OUTAGE", 3)
    monkeypatch.setattr(outages, "CATCHING_UP", 0)
    config = MatrixConfig(gateway.url, account["user_id"], PASSWORD)
    matrix = platform.Matrix(config, tmp_path / "keys")
    matrix.now = time.time
    async with working(matrix, redis):
        room = await new_room()
        await room.play(MIRA_IS_UP + "\ngm: !set deadline=8s")
        await room.shows("Deadline")
        failed = gateway.count("/sync")
        gateway.answer("", 502, "Bad Gateway")
        await room.say("gm", "Chatter, which ends the poll in flight.")
        await until(lambda: gateway.count("/sync") > failed + 4)
        gateway.rules.clear()
        assert (await room.hears("I was out of reach")).pinged == [people["ann"].id]
        assert not (await stored(redis, room.table)).game.fight.current_round.acted
