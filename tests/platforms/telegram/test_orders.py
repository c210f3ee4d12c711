"""A silent player's standing order is one tap away for the GM."""

import pytest

from tests.process.test_telegram import MIRA_IS_UP
from tests.support.group import Group, id_of

pytestmark = pytest.mark.slow


async def test_the_last_reminder_has_a_button_that_plays_the_order(api, bot):
    group = Group(api)
    await group.play("gm: /fight\nann: /join Mira\ngm: /end")
    await group.say("ann", "/ready late: I keep shooting.\n/hit any: bow +5 1d8")
    await group.play(MIRA_IS_UP + "\ngm: /set remind=1s")
    await group.tap("gm", "Play the order of Mira", on=await group.hears("last reminder"))
    played = await group.hears("by standing order (")
    assert "I keep shooting." in played.text and id_of("ann") in played.pinged
