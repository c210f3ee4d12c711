"""The private chat gives no one more than the group would, and acts on the table that was meant."""

import pytest
from aiogram import types

from tests.support.botchats import Refuse
from tests.support.group import Group, id_of, user
from tests.support.servers import until

pytestmark = pytest.mark.slow

FIGHT = """
gm: /fight classic
ann: /join Mira +50
gm: /foe Ogre -50 hp=30
gm: /begin
gm: /next
"""


def stands(group, name, status):
    standing = {"status": status, "user": user(name)}
    if status == "restricted":
        fields = types.ChatMemberRestricted.model_fields
        standing |= {n: n == "is_member" for n in fields if n.startswith(("can_", "is_"))}
    group.api.standings[group.id, id_of(name)] = standing | {"until_date": 0}


async def privately(api, name, text, **more):
    """The answer."""
    chat = Group(api, id_of(name))
    asked = (await chat.say(name, text, **more))["message"]["message_id"]
    return (await until(lambda: [m for m in chat.messages if m.id > asked]))[0].text


async def fight_in(group):
    await group.play(FIGHT)
    await group.shows("Mira is up")


@pytest.mark.parametrize("status", ["kicked", "left"])
async def test_whoever_is_out_of_the_group_neither_reads_nor_plays(api, group, status):
    await fight_in(group)
    desk = Group(api, id_of("gm"))
    assert "30/30" in await privately(api, "gm", "/status")
    stands(group, "ann", status)
    stands(group, "gm", status)
    for text in ("/log all", "/done\nStill here", "/hit Ogre: +99 999", "7"):
        assert "no longer both" in await privately(api, "ann", text)
    assert "no longer both" in await privately(api, "gm", "/export")
    assert "no longer both" in await desk.tap("gm", data=desk.card.buttons[0][1])
    assert "no table yet" in await privately(api, "ann", "/tables")
    assert "no table yet" in await privately(api, "gm", "/start")
    api.standings.clear()
    status = await privately(api, "gm", "/status")
    assert "Mira is up" in status and "30/30" in status


async def test_the_muted_read_but_do_not_post(api, group):
    await fight_in(group)
    stands(group, "ann", "restricted")
    assert "only read" in await privately(api, "ann", "/done\nStill here")
    assert "Mira is up" in await privately(api, "ann", "/status")
    api.standings.clear()
    api.about[group.id] = {"permissions": {"can_send_messages": False}}
    assert "only read" in await privately(api, "ann", "/done")


async def test_a_check_that_fails_lets_no_one_through(api, group):
    await fight_in(group)
    api.fault = lambda method, _: Refuse(502, "") if method == "getChatMember" else None
    assert "cannot check" in await privately(api, "ann", "/done")
    assert "Group" not in await privately(api, "ann", "/tables")
    api.fault = lambda method, _: None
    assert "Mira is up" in await privately(api, "ann", "/status")


@pytest.mark.parametrize("why", ["no admin", "comments"])
async def test_where_telegram_will_not_say_the_bot_goes_by_what_it_has_seen(api, group, why):
    if why == "no admin":
        api.hides_members.add(group.id)
    else:
        api.about[group.id] = {"linked_chat_id": -7}
        stands(group, "ann", "left")
    await fight_in(group)
    assert "Mira is up" in await privately(api, "ann", "/status")
    late = group.message("ann", "/roll d1")
    await group.say("gm", left_chat_member=user("ann"))
    await group.handled(api.update(message=late))
    assert "no longer both" in await privately(api, "ann", "/status")
    await group.say("gm", new_chat_members=[user("ann")])
    assert "Mira is up" in await privately(api, "ann", "/status")
    await group.say("ann", left_chat_member=user("ann"))
    assert "no longer both" in await privately(api, "ann", "/status")
    await group.say("ann", "/roll d1")
    assert "Mira is up" in await privately(api, "ann", "/status")


async def test_whoever_was_seen_to_leave_stays_out_when_the_group_becomes_a_supergroup(api, group):
    supergroup = Group(api, -100777)
    api.hides_members |= {group.id, supergroup.id}
    await fight_in(group)
    await group.say("gm", left_chat_member=user("ann"))
    await supergroup.say("gm", migrate_from_chat_id=group.id)
    assert "no longer both" in await privately(api, "ann", "/status")
    await supergroup.say("gm", new_chat_members=[user("ann")])
    await group.say("gm", migrate_to_chat_id=supergroup.id)
    assert "Mira is up" in await privately(api, "ann", "/status")


async def test_a_private_command_goes_where_they_last_played_and_says_so(api, group):
    other = Group(api, -1002)
    await fight_in(group)
    assert "📍" not in await privately(api, "gm", "/hp Ogre -1")
    await fight_in(other)
    assert (await privately(api, "gm", "/hp Ogre =40")).startswith("📍 Group 1002\n")
    await group.say("gm", "/hp Ogre -1")
    status = await privately(api, "gm", "/status")
    assert status.startswith("📍 Group 1001\n") and "28/30" in status
    await privately(api, "gm", "/tables 2")
    assert "40/40" in await privately(api, "gm", "/status")


async def test_an_answer_goes_to_the_table_that_asked(api, group):
    await fight_in(group)
    await privately(api, "gm", "/foe")
    await fight_in(Group(api, -1002))
    assert (await privately(api, "gm", "Wolf")).startswith("📍 Group 1001\n")
    await group.shows("Wolf")
