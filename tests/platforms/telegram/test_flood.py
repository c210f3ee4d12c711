"""The real process, at Telegram's own pace, with a bystander doing their worst."""

import asyncio
from itertools import cycle

import pytest

from tests.support.group import Group, id_of
from tests.support.servers import until
from tests.support.store import stored

NOISE = ["/roll 3d6", "/status", "/help", "/fight Mine", "/gm", "/forget yes", "/doen", "/end"]


async def flood(group, sent):
    for text in cycle(NOISE):
        sent.append(group.api.push(group.saying("zed", text)))
        if group.card:
            group.api.push(group.tapping("zed", group.card.buttons[0][1], group.card.as_json()))
        # The first hundred come at once.
        await asyncio.sleep(0.05 * (len(sent) > 100))


@pytest.mark.slow
async def test_a_fight_is_played_to_its_end_while_a_bystander_floods_the_group(
    api, start_bot, redis
):
    api.limits = True
    start_bot(**api.settings, WHOSUP_PACE="")
    group, sent = Group(api), []
    await group.play("gm: /fight dc=1 Crypt\nann: /join Mira +5\ngm: /foe Ogre\ngm: /begin")
    await group.shows("seize")
    flooding = asyncio.create_task(flood(group, sent))
    try:
        await until(lambda: len(sent) > 100)
        await group.tap("ann", "Seize")
        await group.shows("Mira is up")
        await group.tap("ann", "Mira")
        await group.shows("Mira is acting")
        await group.tap("ann", "Done")
        await group.shows("Ogre is up")
        await group.say("gm", "/kill Ogre\n/end")
        await group.hears("Foes slain: Ogre")
    finally:
        flooding.cancel()
    table = await stored(redis, group.table)
    assert (list(table.gms), table.fights) == ([f"telegram:{id_of('gm')}"], 1)
    assert [c.name for c in table.game.fight.present() if c.owner] == ["Mira"]
    assert {id_of("ann"), id_of("gm")} <= {id for m in group.messages for id in m.pinged}


@pytest.mark.slow
async def test_a_roll_passes_a_strangers_long_messages(api, start_bot):
    api.limits = True
    start_bot(**api.settings, WHOSUP_PACE="")
    group = Group(api)
    for _ in range(5):
        for line in ("/help", "/roll 3d6"):
            await group.say("zed", f"{line}\n" * 40)
    await group.say("ann", "/roll d1 mine")
    asked = len(group.messages)
    answer = await group.hears("mine")
    assert group.messages.index(answer) - asked <= 3
