"""A card under chatter, with the real process and its real minute."""

import pytest

from tests.platforms.matrix.scripts import MIRA_IS_UP
from tests.support.servers import until
from tests.support.store import all_is_sent, stored


@pytest.mark.slow
async def test_it_comes_back_with_no_ping_and_its_reaction(bot, new_room, redis):
    room = await new_room(encrypted=True)
    await room.play(MIRA_IS_UP)
    first = await room.shows("Mira is up")
    await until(lambda: all_is_sent(redis, room.table))
    await room.play("tom: ha\n" * 20)
    await until(lambda: room.card.id != first.id and room.card.reactions == ["✅"], 100)
    assert not room.card.pinged and room.card.first["msgtype"] == "m.notice"
    assert (await stored(redis, room.table)).resurfaced
    await room.react("ann", "✅")
    await room.shows("who goes")
