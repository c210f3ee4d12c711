"""A GM's message that gives a foe's numbers to the room."""

import pytest

from tests.support.servers import until
from tests.support.store import all_is_sent

pytestmark = pytest.mark.slow


async def test_it_is_redacted_with_its_edits_once_the_bot_has_the_power(bot, new_room, redis):
    async def is_there(event):
        return bool((await room.host.call("GET", f"/rooms/{room.id}/event/{event}"))["content"])

    async def is_redacted(event):
        return not await is_there(event)

    room = await new_room("gm")
    await room.say("gm", "!fight")
    left = [await room.say("gm", f"!foe {name} hp=59") for name in ("Ogre", "Bear")]
    await room.hears("still there")
    await room.shows("Bear")
    await until(lambda: all_is_sent(redis, room.table))
    assert all([await is_there(event) for event in left])

    path = f"/rooms/{room.id}/state/m.room.power_levels"
    levels = await room.host.call("GET", path)
    levels["users"][room.bot] = 50
    await room.host.call("PUT", path, levels)
    wolf = await room.say("gm", "!foe Wolf hp=59")
    await until(lambda: is_redacted(wolf))
    slip = await room.say("gm", "!foe")
    await room.asks("Name the foe")
    edit = await room.edit("gm", slip, "!foe Rat hp=59")
    await until(lambda: is_redacted(slip))
    assert await is_redacted(edit)
    await room.shows("Rat")
    assert sum("still there" in m.text for m in room.messages) == 1
