"""A direct chat gives no one more than the room would."""

import pytest

from tests.platforms.matrix.scripts import MIRA_IS_UP

pytestmark = pytest.mark.slow


async def test_the_muted_only_read_and_the_banned_do_not(bot, new_room, people):
    room, gm, ann = await new_room(), people["gm"], people["ann"]
    await room.play(MIRA_IS_UP)
    await room.shows("Mira is up")
    await gm.call("PUT", f"/rooms/{room.id}/state/m.room.name", {"name": "The Mire"})
    await room.say("gm", "!roll 1d1")
    await room.hears("🎲 gm")
    desk = await new_room("ann", direct=True)
    await desk.say("ann", "!status")
    await desk.hears("Mira is up")
    await desk.say("ann", "!start")
    path = f"/rooms/{room.id}/state/m.room.power_levels"
    levels = await gm.call("GET", path)
    await gm.call("PUT", path, levels | {"users": levels.get("users", {}) | {ann.id: -1}})
    await desk.say("ann", "!done\nStill here")
    await desk.hears("only read")
    listings = [m.text for m in desk.messages if "Your commands here go to" in m.text]
    assert len(listings) == 2 and all("The Mire" in text for text in listings)
    await gm.call("POST", f"/rooms/{room.id}/ban", {"user_id": ann.id})
    await desk.say("ann", "!log all")
    await desk.hears("no longer both")
    assert "Mira is up" in room.card.text
