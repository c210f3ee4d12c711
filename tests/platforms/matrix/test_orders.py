"""A silent player's standing order is one reaction away for the GM."""

import pytest

from tests.platforms.matrix.scripts import MIRA_IS_UP

pytestmark = pytest.mark.slow


async def test_after_the_last_reminder_a_reaction_plays_the_order(bot, new_room, people):
    room = await new_room()
    await room.play(MIRA_IS_UP)
    await room.say("ann", "!ready late: I keep shooting.\n!hit any: bow +5 1d8")
    await room.say("gm", "!set remind=1s")
    await room.hears("last reminder")
    await room.react("gm", "📋")
    played = await room.hears("by standing order (")
    assert "I keep shooting." in played.text and people["ann"].id in played.pinged
