"""What people and their clients do in a room."""

import pytest
from nio import ToDeviceMessage

from tests.platforms.matrix.scripts import MIRA_IS_UP, OGRE_IS_UP
from tests.support.matrix import Room
from tests.support.servers import until
from tests.support.store import all_is_sent

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("code", ["m.unverified", "m.no_olm"])
async def test_keys_that_are_withheld_are_not_waited_for(bot, new_room, people, code):
    room, ann = await new_room(encrypted=True), people["ann"].client
    await room.say("ann", "Chatter")
    [device] = ann.device_store.active_user_devices(room.bot)
    ann.blacklist_device(device)
    ann.invalidate_outbound_session(room.id)
    await ann.share_group_session(room.id, ignore_unverified_devices=True)
    notice = {
        "algorithm": "m.megolm.v1.aes-sha2",
        "code": code,
        "sender_key": ann.olm.account.identity_keys["curve25519"],
    }
    if code != "m.no_olm":
        notice |= {"room_id": room.id, "session_id": ann.olm.outbound_group_sessions[room.id].id}
    await ann.to_device(ToDeviceMessage("m.room_key.withheld", room.bot, device.id, notice))
    for _ in range(6):
        await room.say("ann", "!join Mira +3")
        await room.say("gm", "!roll 1d1")
    await room.say("gm", "!fight")
    await room.shows("Who is in?")
    assert sum("would not share its keys" in message.text for message in room.messages) == 1


async def test_a_mention_written_as_a_markdown_link(bot, new_room, people):
    room = await new_room()
    await room.play(MIRA_IS_UP)
    tom, ann = (f"https://matrix.to/#/{people[name].id}" for name in ("tom", "ann"))
    html = {"format": "org.matrix.custom.html"}
    pill = f'!give Mira <a href="{tom}">Tom [away]</a>'
    await room.say("gm", rf"!give Mira [Tom \[away\]]({tom})", **html, formatted_body=pill)
    assert (await room.shows("Mira is up")) and await until(
        lambda: room.card.pinged == [people["tom"].id]
    )
    await room.say("gm", f"!gm [{people['ann'].id}]({ann.replace('@', '%40')})")
    await room.hears("ann is now a GM")


async def test_a_newcomer_to_an_encrypted_room_gets_a_card_that_they_can_read(
    bot, new_room, people, redis
):
    room = await new_room("gm", encrypted=True)
    await room.play(OGRE_IS_UP)
    first = await room.shows("Ogre is up")
    await until(lambda: all_is_sent(redis, room.table))
    await bot.stop()
    bot.start()
    await room.host.client.room_invite(room.id, people["tom"].id)
    await people["tom"].client.join(room.id)
    await until(lambda: room.card.id != first.id)
    await until(
        lambda: any("Ogre is up" in getattr(e, "body", "") for _, e in people["tom"].events)
    )
    assert (room.card.pinged, room.card.first["msgtype"]) == ([], "m.notice")


async def test_a_thread_under_the_card_plays_at_the_rooms_table(bot, new_room):
    room = await new_room(encrypted=True)
    await room.play(MIRA_IS_UP)
    card = await room.shows("Mira is up")
    under = Room(room.id, room.people, room.bot, thread=card.id)
    await under.say("tom", "!done")
    await under.hears("Mira")
    await under.say("ann", "!done")
    await room.shows("who goes")
    assert not any("No fight" in message.text for message in under.messages)


@pytest.mark.parametrize("where", ["room", "thread"])
async def test_a_card_redacted_while_the_bot_is_down_returns(bot, new_room, redis, where):
    room = await new_room("gm")
    if where == "thread":
        room = Room(room.id, room.people, room.bot, thread=await room.say("gm", "Below…"))
    await room.play(OGRE_IS_UP)
    card = await room.shows("Ogre is up")
    await until(lambda: all_is_sent(redis, room.table))
    await bot.stop()
    await room.host.client.room_redact(room.id, card.id)
    bot.start()
    await until(lambda: room.card and room.card.id != card.id)
    await room.react("gm", "✅")
    await room.shows("End the fight, or go on?")


async def test_a_redacted_card_of_which_there_is_no_record_is_not_edited(
    bot, new_room, redis, server
):
    room = await new_room("gm")
    await room.play(OGRE_IS_UP)
    card = await room.shows("Ogre is up")
    await until(lambda: all_is_sent(redis, room.table))
    await bot.stop()
    for key in server.client.keys("* cards"):
        server.client.delete(key)
    await room.host.client.room_redact(room.id, card.id)
    await room.say("gm", "!go")
    bot.start()
    await until(lambda: room.card and room.card.id != card.id and "is acting" in room.card.text)


async def test_only_what_pings_can_notify_and_done_is_seeded_first(bot, new_room):
    room = await new_room()
    await room.hears("Mentions & keywords")
    await room.play(MIRA_IS_UP)
    await room.shows("Mira is up")
    await until(lambda: room.card.reactions == ["✅"])
    kinds = {(bool(message.pinged), message.first["msgtype"]) for message in room.messages}
    assert kinds == {(True, "m.text"), (False, "m.notice")}
