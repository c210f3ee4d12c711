"""A GM's message that gives a foe's numbers to the group."""

import pytest

from tests.support.botapi import ME
from tests.support.servers import until
from tests.support.store import all_is_sent

pytestmark = pytest.mark.slow


async def test_it_is_deleted_and_nothing_quotes_it(api, group, redis):
    api.admins[group.id].add(ME["id"])
    await group.say("gm", "/fight")
    await group.say("gm", "/foe Ogre hp=59 ac=11")
    await group.shows("Ogre")
    await until(lambda: all_is_sent(redis, group.table))
    assert [post["text"] for post in api.posts[group.id].values()] == ["/fight"]
    assert not any("59" in m.text or "still there" in m.text for m in group.messages)


@pytest.mark.parametrize("is_admin", [False, True])
async def test_without_the_right_the_gm_is_told_once(api, group, redis, is_admin):
    if is_admin:
        api.admins[group.id].add(ME["id"])
        api.no_deleting.add(group.id)
    await group.play("gm: /fight\ngm: /foe Ogre hp=59\ngm: /hp Ogre ac=11")
    warning = await group.hears("still there")
    await until(lambda: all_is_sent(redis, group.table))
    assert any("t.me/whosup_bot?start=" in found.get("href", "") for *_, found in warning.entities)
    assert sum("still there" in m.text for m in group.messages) == 1
    assert len(api.posts[group.id]) == 3
