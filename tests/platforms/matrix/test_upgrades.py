"""Invitations and upgrades: the bot gets in, and every table comes along."""

import pytest

from tests.platforms.matrix.scripts import OGRE_IS_UP
from tests.support.matrix import Room
from tests.support.servers import until
from tests.support.store import stored

pytestmark = pytest.mark.slow

FORBIDDEN = {"errcode": "M_FORBIDDEN", "error": "Not now"}


async def upgrade(room):
    made = await room.host.call("POST", f"/rooms/{room.id}/upgrade", {"new_version": "12"})
    return Room(made["replacement_room"], room.people, room.bot)


async def test_a_tombstone_and_an_invitation_in_one_sync_under_an_allow_list(
    start_bot, settings, new_room
):
    room = await new_room("gm", with_bot=False)
    bot = start_bot(**settings, WHOSUP_ALLOW=room.id)
    await room.host.client.room_invite(room.id, room.bot)
    await room.hears("!fight opens one")
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    await bot.stop()
    successor = await upgrade(room)
    await room.host.client.room_invite(successor.id, room.bot)
    bot.start()
    await successor.shows("Ogre is up")
    await successor.say("gm", "!go")
    await successor.shows("Ogre is acting")

    other = await new_room("tom", with_bot=False)
    await other.host.client.room_invite(other.id, room.bot)
    await until(lambda: f"WHOSUP_ALLOW keeps out {other.id}" in bot.output)


@pytest.mark.parametrize("hitch", ["none", "kicked from the old room", "no thread may open yet"])
async def test_each_threads_table_goes_on_in_a_new_thread(gateway, bot, new_room, server, hitch):
    room = await new_room("gm", encrypted=True)
    for title in ("Cellar", "Attic"):
        thread = Room(room.id, room.people, room.bot, thread=await room.say("gm", "Meanwhile…"))
        await thread.play(f"gm: !fight {title}\ngm: !foe {title} rat\ngm: !begin")
        await thread.shows("rat is up")
    successor = await upgrade(room)
    await until(lambda: gateway.count(r"/join/.*via=localhost"))
    if hitch == "kicked from the old room":
        await room.host.client.room_kick(room.id, room.bot)
        await until(lambda: server.client.keys("* succeeds"))
    if hitch == "no thread may open yet":
        gateway.answer("/send/", 403, FORBIDDEN)
    await room.host.client.room_invite(successor.id, room.bot)
    if hitch == "no thread may open yet":
        await until(lambda: "cannot bring all" in bot.output)
        await bot.stop()
        gateway.rules.clear()
        bot.start()
    for title in ("Cellar", "Attic"):
        root = await successor.hears(f"in this thread. {title}")
        thread = Room(successor.id, room.people, room.bot, thread=root.id)
        await thread.shows(f"{title} rat is up")
        await thread.say("gm", "!go")
        await thread.shows(f"{title} rat is acting")
    assert sum("in this thread" in message.text for message in successor.messages) == 2
    assert not server.client.keys("* succeeds")


async def test_a_direct_chat_is_still_one_after_its_upgrade(bot, new_room):
    room = await new_room("gm")
    await room.play(OGRE_IS_UP)
    await room.shows("Ogre is up")
    successor = await upgrade(await new_room("gm", direct=True))
    await room.host.client.room_invite(successor.id, room.bot)
    await successor.hears("Your commands here go to")


async def test_a_refused_join_is_logged_and_tried_again_after_a_restart(
    gateway, bot, new_room, server
):
    gateway.answer("/join", 403, FORBIDDEN)
    room, withdrawn = await new_room("gm", with_bot=False), await new_room("gm", with_bot=False)
    for one in (room, withdrawn):
        await one.host.client.room_invite(one.id, one.bot)
        await until(lambda one=one: f"I cannot join {one.id} (M_FORBIDDEN)" in bot.output)
    await until(lambda: gateway.count(f"{room.id}/join") > 1)
    await withdrawn.host.client.room_kick(withdrawn.id, room.bot)
    await bot.stop()
    gateway.rules.clear()
    bot.start()
    await room.hears("!fight opens one")
    await until(lambda: not server.client.keys("* invitations"))


async def test_a_tombstone_sends_no_table_into_a_room_of_other_peoples(bot, new_room, redis):
    theirs, room = await new_room("gm"), await new_room("tom")
    await room.say("tom", "!fight")
    await room.shows("Who is in?")
    tombstone = {"body": "Moved", "replacement_room": theirs.id}
    await room.host.call("PUT", f"/rooms/{room.id}/state/m.room.tombstone", tombstone)
    await room.say("tom", "!foe Ogre")
    await room.shows("Ogre")
    assert (await stored(redis, theirs.table)).fights == 0
