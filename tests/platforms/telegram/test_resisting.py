"""The private button for Legendary Resistance."""

import pytest

from tests.support.group import Group, id_of

LICH = """
gm: /fight classic
gm: /foe Lich hp=50 saves wis+0
gm: /count Lich: Legendary Resistance 3/3
ann: /join Mira +50
gm: /begin
gm: /next
"""


@pytest.mark.slow
async def test_it_reaches_its_own_table_whichever_the_gm_last_spoke_to(api, group):
    desk, other = Group(api, id_of("gm")), Group(api, -1002)
    await group.play(LICH)
    await other.play("gm: /fight\ngm: /foe Rat")
    await desk.say("gm", "/status")
    await desk.hears("Rat")
    await group.say("ann", "/hit Lich: wis 99 60")
    offer = await desk.hears("failed a save")
    assert "Group 1001" in offer.text
    await desk.tap("gm", "Resist", on=offer)
    assert "unhurt" in (await group.hears("Legendary Resistance: Lich saves")).text
    await desk.hears("2/3")
