import asyncio

import pytest

from bot.store import journal, keys
from tests.support.store import shared
from tests.support.table import Table

TABLE = "test:table"
KEY = keys.of("log", TABLE)


def entries(start, stop):
    return [f"{number} Míra\nhits." for number in range(start, stop)]


@pytest.mark.parametrize("from_an_earlier_release", [0, 37, 500])
async def test_the_last_500_entries_read_the_same_however_they_are_packed(
    redis, from_an_earlier_release
):
    made = from_an_earlier_release
    for entry in entries(0, made):
        await redis.ask("RPUSH", KEY, entry)
    for more in [50, 13, 50, 100, *[50] * 10, 49]:
        await redis.ask("RPUSH", KEY, *entries(made, made := made + more))
        await asyncio.gather(journal.pack(redis, TABLE), journal.pack(redis, TABLE))
        assert await journal.read(redis, TABLE) == entries(max(0, made - 500), made)
    assert await redis.ask("LLEN", KEY) == 10 + 49


def test_play_packs_the_log_and_it_still_tells_everything():
    table = Table("gm: /fight classic rolls=auto\ngm: /foe Ogre\nann: /join Mira\ngm: /begin")
    while table.state.logged < 52:
        table.play("gm: /skip")
    assert shared().run(table.dispatcher.redis.ask("LLEN", keys.of("log", table.name))) == 3
    assert len(table.log) == 52 and "Ogre" in table.log[0] + table.log[1]
