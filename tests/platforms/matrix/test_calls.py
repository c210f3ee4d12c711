"""Calls that hang, are put off, or must find their way to the homeserver."""

import asyncio
import re
import time

import pytest
from aiohttp import web

from tests.platforms.matrix.scripts import OGRE_IS_UP
from tests.support.gateway import Gateway
from tests.support.proxy import Proxy, certificate
from tests.support.servers import free_port, until

pytestmark = pytest.mark.slow


async def test_a_first_sync_and_a_retry_that_hang_are_given_up(
    gateway, start_bot, settings, new_room
):
    gateway.hang("/sync", times=1)
    bot = start_bot(**settings)
    await until(lambda: gateway.count("/sync") > 1)
    room = await new_room("gm")
    gateway.answer("/sync", 502, {}, times=1)
    gateway.hang("/sync", times=1)
    await room.say("gm", "Chatter, which ends the poll in flight.")
    await until(lambda: not any(times for *_, times in gateway.rules))
    await room.say("gm", "!fight")
    await room.shows("Who is in?")
    assert "homeserver is not answering" in bot.output


async def test_check_finds_a_sync_that_hangs(gateway, run):
    gateway.hang("/sync")
    checked = await run("check")
    assert checked.returncode == 1 and "does not answer /sync" in checked.stdout


@pytest.mark.parametrize("body", ['{"errcode": "M_LIMIT_EXCEEDED", "error": ""}', "<h1>429</h1>"])
async def test_retry_after_is_kept_to(gateway, bot, new_room, body):
    room, tries = await new_room("gm"), []

    async def limit(request):
        tries.append(time.monotonic())
        if len(tries) == 1:
            return web.Response(status=429, text=body, headers={"Retry-After": "7"})
        return None

    gateway.on("/send/", limit)
    await room.say("gm", "!fight")
    await room.shows("Who is in?")
    assert tries[1] - tries[0] >= 7


async def test_the_homeserver_is_found_by_its_well_known_file(
    synapse, start_bot, settings, new_room, run
):
    async with Gateway(synapse.url) as website:
        found = {"m.homeserver": {"base_url": synapse.url + "/"}}
        website.answer("/.well-known/matrix/client", 200, found)
        website.answer("", 404, "There is only a website here.")
        checked = await run("check", MATRIX_HOMESERVER=website.url)
        assert checked.returncode == 0 and synapse.url in checked.stdout
        start_bot(**settings | {"MATRIX_HOMESERVER": website.url})
        await (await new_room("gm")).hears("!fight")


async def test_one_rooms_missed_history_holds_up_no_other(gateway, bot, new_room):
    slow, other = await new_room("gm"), await new_room("gm")
    await slow.play(OGRE_IS_UP)
    await slow.shows("Ogre is up")
    await bot.stop()
    await slow.say("gm", "!go")
    for number in range(55):
        await slow.say("gm", f"Chatter {number}")
    await other.say("gm", "!fight")
    freed = asyncio.Event()

    async def hold(request):
        await freed.wait()

    gateway.calls.clear()
    gateway.on(paging := re.escape(f"{slow.id}/messages"), hold)
    bot.start()
    await other.shows("Who is in?")
    assert gateway.count(paging) == 1, "it did not wait for the call to time out"
    freed.set()
    await slow.shows("Ogre is acting")


async def test_one_members_keys_hold_up_no_other_room(gateway, bot, new_room, people):
    other = await new_room("gm", encrypted=True)

    async def far_away(request):
        if people["tom"].id in await request.text():
            await asyncio.Event().wait()

    gateway.on("/keys/query", far_away)
    asked = gateway.count("/keys/query")
    slow = await new_room("tom", encrypted=True, with_bot=False)
    await slow.host.client.room_invite(slow.id, slow.bot)
    await until(lambda: gateway.count("/keys/query") > asked)
    await other.play(OGRE_IS_UP)
    await other.shows("Ogre is up")


async def test_https_proxy_and_no_proxy(synapse, start_bot, settings, new_room, run, tmp_path):
    tls, authority = certificate(tmp_path)
    async with Gateway(synapse.url, tls) as secure, Proxy(to=secure.port) as proxy:
        given = {"MATRIX_HOMESERVER": secure.url, "SSL_CERT_FILE": authority}
        given["HTTPS_PROXY"] = proxy.url
        assert (await run("check", **given, NO_PROXY="example.org,127.0.0.1")).returncode == 0
        assert not proxy.asked
        nowhere = {"HTTPS_PROXY": f"http://127.0.0.1:{free_port()}"}
        direct = len(secure.calls)
        assert (await run("check", **given | nowhere)).returncode == 1
        assert len(secure.calls) == direct
        bot = start_bot(**settings | given)
        await (await new_room("gm", encrypted=True)).hears("!fight")
        assert proxy.asked
        await bot.stop()


async def test_a_gateways_own_refusal_loses_no_message(gateway, bot, new_room):
    room = await new_room("gm")
    gateway.answer("/send/", 404, "No such backend", times=1)
    gateway.answer("/send/", 403, "Blocked", times=1)
    await room.say("gm", "!fight")
    await room.shows("Who is in?")


async def test_a_sync_token_that_the_server_does_not_know_is_dropped(bot, new_room, server):
    room = await new_room("gm")
    await bot.stop()
    [key] = server.client.keys("* sync")
    server.client.set(key, "from another server")
    bot.start()
    await until(lambda: bot.output.count("Serving Matrix") == 2)
    await room.say("gm", "!fight")
    await room.shows("Who is in?")


async def test_a_fight_is_told_when_the_server_forgets_the_sync_token(gateway, bot, new_room):
    room, fighting = await new_room("gm"), await new_room("gm")
    await fighting.play(OGRE_IS_UP)
    await fighting.shows("Ogre is up")
    gateway.answer("/sync", 400, {"errcode": "M_UNKNOWN", "error": "Invalid stream token"}, times=1)
    await room.say("gm", "Chatter, which ends the poll in flight.")
    await fighting.hears("I may have missed")
    await room.say("gm", "!fight")
    await room.shows("Who is in?")
    assert not any("missed" in message.text for message in room.messages)


async def test_a_room_is_told_of_history_that_cannot_be_fetched(gateway, bot, new_room):
    room = await new_room("gm")
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    await bot.stop()
    for number in range(55):
        await room.say("gm", f"Chatter {number}")
    gateway.answer("/messages", 403, {"errcode": "M_FORBIDDEN", "error": "No"})
    bot.start()
    await room.hears("I may have missed")
