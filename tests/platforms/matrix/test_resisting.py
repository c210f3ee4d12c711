"""The private reaction for Legendary Resistance."""

import pytest

from tests.platforms.matrix.scripts import MIRA_IS_UP
from tests.support.servers import until

pytestmark = pytest.mark.slow


async def test_a_reaction_makes_the_failure_a_success(bot, new_room):
    room = await new_room()
    await room.play(MIRA_IS_UP)
    await room.shows("Mira is up")
    private = await new_room("gm", direct=True)
    await private.play("gm: !foe Lich hp=50 saves wis+0\ngm: !count Lich: Legendary Resistance 3/3")
    await private.hears("3/3")
    await room.say("gm", "!hit Lich by Mira: wis 99 60")
    offer = await private.asks("failed a save")
    await until(lambda: private.reactions_to(offer.id) == ["1️⃣"])
    await private.react("gm", "1\u20e3", offer.id)
    await room.hears("Legendary Resistance: Lich saves")
