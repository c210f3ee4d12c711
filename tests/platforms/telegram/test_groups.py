"""What a Telegram group brings: topics, admins, pins, private chats, files and removals."""

import json

import pytest

from tests.process.test_telegram import MIRA_IS_UP, SETUP
from tests.support.botapi import ME, Refuse
from tests.support.group import Group, id_of, user
from tests.support.servers import until
from tests.support.store import all_is_sent, stored


@pytest.mark.slow
async def test_topics_are_tables_of_their_own_and_reply_threads_are_not(api, group):
    topic = Group(api, group.id, thread=77)
    await topic.play(MIRA_IS_UP + "\ntom: /go\ngm: /set remind=1s")
    await topic.hears("It is not your turn")
    await topic.hears("we have been waiting")
    assert not group.messages
    await group.say("ysa", "/fight Another", message_thread_id=5)
    await group.shows("Another")


@pytest.mark.slow
async def test_an_anonymous_admin_is_asked_to_tap(group, redis):
    stand_in = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
    await group.say("x", "/fight Masks", sender_chat=group.chat, **{"from": stand_in})
    await group.tap("gm", "That was me")
    await group.shows("Masks")
    assert list((await stored(redis, group.table)).gms) == [f"telegram:{id_of('gm')}"]


@pytest.mark.parametrize("told_by", ["a service message", "an error"])
@pytest.mark.slow
async def test_the_fight_follows_its_group_to_a_supergroup(api, group, told_by):
    await group.play(MIRA_IS_UP)
    await group.shows("Mira is up")
    supergroup = Group(api, -100777)
    api.errors[group.id] = Refuse(
        400,
        "Bad Request: group chat was upgraded to a supergroup chat",
        migrate_to_chat_id=supergroup.id,
    )
    if told_by == "an error":
        await group.say("ann", "/status")
    else:
        api.push(group.saying("gm", migrate_to_chat_id=supergroup.id))
        await supergroup.say("gm", migrate_from_chat_id=group.id)
    await supergroup.tap("ann", "Done")
    await supergroup.say("gm", "/undo")
    await supergroup.shows("Undone")
    private = Group(api, id_of("gm"))
    await private.say("gm", "/status")
    await private.hears("Mira is up")


@pytest.mark.slow
async def test_a_deleted_card_is_posted_again(api, group, redis):
    await group.play(MIRA_IS_UP)
    await until(lambda: all_is_sent(redis, group.table))
    del api.messages[group.id][group.card.id]
    await group.say("ann", "/go")
    await group.shows("Mira is acting")


@pytest.mark.slow
async def test_being_kicked_stops_the_clocks_and_loses_nothing(api, group, redis):
    await group.play(MIRA_IS_UP)
    await group.shows("Mira is up")
    api.errors[group.id] = Refuse(403, "Forbidden: bot was kicked from the supergroup chat")
    await group.say("ann", "/done")

    async def knows_it():
        return (await stored(redis, group.table)).bot_is_absent

    await until(knows_it)
    await group.change_membership("gm", "member", "kicked")
    del api.errors[group.id]
    await group.change_membership("gm", "kicked", "member")
    await group.shows("gm: who goes")


@pytest.mark.slow
async def test_names_are_shown_as_typed_and_ping_no_one(group):
    odd = ["Sir_Bob<3", "<b>x", "@everyone", "A&amp;B", "/start", "*a* `b`"]
    await group.play(
        "gm: /fight\n" + "\n".join(f'ann: /join "{name}"' for name in odd) + "\ngm: /begin yes"
    )
    card = await group.shows("seize")
    assert all(name in card.text for name in odd)
    assert card.pinged == [id_of("ann")]
    assert ("bot_command", "/start", {}) not in card.entities


@pytest.mark.slow
async def test_the_fullest_card_fits(group):
    heroes = [f'p{n}: /join "@x{n}abc {"🐉" * 30}" hp=999999' for n in range(30)]
    foes = [
        f"gm: /foe {', '.join(f'@foe{n}x{k}{chr(0x1F409) * 28}' for k in range(47))}"
        for n in range(10)
    ]
    effects = [f"gm: /effect party: {'🔥' * 38}{letter} 3" for letter in "abcdef"]
    await group.play(
        "\n".join(["gm: /fight dc=1 rolls=auto", *heroes, *foes, *effects, "gm: /begin"])
    )
    await group.shows("who goes")
    await group.play("gm: /set classic\ngm: /odds\ngm: /log\ngm: /end")
    await group.hears("is over")


@pytest.mark.slow
async def test_the_live_card_is_pinned_where_the_bot_may(api, group):
    await group.play(SETUP + "gm: /set pin=on\ngm: /begin")
    await group.shows("seize")
    api.admins[group.id].add(ME["id"])
    await group.play("gm: /next")
    await until(
        lambda: "seize the" not in group.card.text and api.pinned[group.id] == {group.card.id}
    )
    await group.play("gm: /end")
    await until(lambda: not api.pinned[group.id])


@pytest.mark.slow
async def test_gms_are_named_by_mention_or_reply_and_admins_may_step_in(api, group):
    await group.play(SETUP)
    mention = {"type": "text_mention", "offset": 4, "length": 6, "user": user("zed")}
    await group.say("gm", "/gm 🐉 Zed", entities=[mention])
    await group.say("gm", "/gm", reply_to_message=group.message("kim", "hello"))
    await group.play("gm: /gm @tom_tg\nann: /gm")
    api.admins[group.id].add(id_of("owner"))
    await group.say("owner", "/gm")
    for name in ("zed", "kim", "tom", "owner"):
        await group.hears(f"{name} is now a GM")
    await group.hears("can change who is GM")


@pytest.mark.slow
async def test_the_private_chat_by_deep_link_and_with_two_tables(api, group):
    other, private = Group(api, -2002), Group(api, id_of("gm"))
    await group.play(SETUP + "gm: /foe Lurker hidden")
    await other.play("gm: /fight Second")
    [link] = [found["href"] for _, _, found in (await group.hears("Hide foes")).entities if found]
    await private.say("gm", "/foe Spy hidden")
    assert (await private.hears("Spy")).text.startswith("📍 Group 2002")
    await private.play(
        f"gm: /start {link.partition('start=')[2]}\ngm: /foe Lurker hidden hp=9\ngm: /status"
    )
    await private.hears("Lurker (9 hp)")
    await group.play("gm: /gm tom\ntom: /gm remove gm")
    await private.say("gm", "/reveal Lurker")
    await private.hears("Pick a table first")
    assert not any("Lurker" in m.text for m in group.messages + other.messages)


@pytest.mark.slow
async def test_an_export_goes_privately_and_imports_elsewhere(api, group):
    await group.play(MIRA_IS_UP)
    api.errors[id_of("gm")] = Refuse(403, "Forbidden: bot can't initiate conversation with a user")
    await group.say("gm", "/export")
    await group.hears("I cannot write to you first")
    del api.errors[id_of("gm")]
    await group.say("gm", "/export")
    api.files["f"] = (await Group(api, id_of("gm")).hears("secrets and all")).file
    assert json.loads(api.files["f"])["format"] == 2
    assert not any(message.file for message in group.messages)
    other, document = Group(api, -2002), {"file_id": "f", "file_unique_id": "f"}
    await other.say("zed", caption="/import", document=document | {"file_size": 2_000_000})
    await other.hears("at most 1 MB")
    await other.say("zed", "/import", reply_to_message=other.message("zed", document=document))
    await other.shows("zed: Mira is up")


@pytest.mark.slow
async def test_only_those_allowed_are_served(api, start_bot):
    start_bot(**api.settings, WHOSUP_ALLOW=f"-1, {id_of('host')}")
    listed, invited, stranger = Group(api, -1), Group(api, -2), Group(api, -3)
    await stranger.change_membership("zed", "left", "member")
    await stranger.play("zed: /fight")
    await Group(api, id_of("zed")).play("zed: /help")
    await invited.change_membership("host", "left", "member")
    for group in (listed, invited):
        await group.play("gm: /fight")
        await group.shows("Who is in?")
    assert not stranger.messages and not api.messages[id_of("zed")]
