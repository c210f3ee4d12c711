"""Where cards land, and what the bot says on arriving."""

import pytest

from tests.process.test_telegram import SETUP
from tests.support.group import Group

pytestmark = pytest.mark.slow


async def test_the_greeting_speaks_of_privacy_mode_only_where_it_hides_something(api, group):
    async def greeting(chat, status):
        await Group(api, chat).change_membership("gm", "left", status)
        return (await Group(api, chat).hears("/fight")).text

    assert "admin" not in await greeting(-1, "administrator")
    assert "Make me an admin" in await greeting(-2, "member")
    api.privacy = False
    assert "admin" not in await greeting(-3, "member")


async def test_a_fight_in_the_comments_of_a_channel_post_stays_there(api, group):
    async def channel_post():
        post = await group.say("channel", "A new scene", is_automatic_forward=True)
        root = post["message"]
        return {"message_thread_id": root["message_id"], "reply_to_message": root}

    here, elsewhere = await channel_post(), await channel_post()
    for line in SETUP.strip().splitlines():
        said = await group.say(*line.strip().split(": ", 1), **here)
    await group.say("zed", "/roll d1", **elsewhere)
    await group.say("gm", "/set remind=1s", **here | {"reply_to_message": said["message"]})
    await group.tap("gm", "Begin")
    await group.hears("we have been waiting")
    await group.hears("zed")
    strays = [m.text for m in group.messages if m.beneath != here["message_thread_id"]]
    assert len(strays) == 1 and "zed" in strays[0]
    await group.say("gm", "/next")
    assert (await group.shows("round 1")).text and await group.say("gm", "/status")
    await group.say("gm", "/end")
    assert (await group.hears("is over")).reply_to is None
