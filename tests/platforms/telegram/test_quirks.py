"""Where Telegram does what one would not expect."""

import asyncio

import pytest

from tests.process.test_telegram import MIRA_IS_UP
from tests.support.botapi import Refuse
from tests.support.group import Group, id_of
from tests.support.servers import until
from tests.support.store import all_is_sent, stored

pytestmark = pytest.mark.slow


@pytest.fixture
async def topic(api, bot, redis):
    topic = Group(api, thread=77)
    await topic.play(MIRA_IS_UP)
    await topic.shows("Mira is up")
    await until(lambda: all_is_sent(redis, topic.table))
    return topic


@pytest.mark.parametrize("way", ["typed", "tapped"])
async def test_with_topics_off_the_fight_is_found_in_the_main_chat(api, group, topic, way):
    api.switch_topics_off(group.id)
    await (group.say("ann", "/done") if way == "typed" else group.tap("ann", "Mira"))
    await group.shows("gm: who goes" if way == "typed" else "Mira is acting")


async def test_a_topic_that_comes_back_is_a_table_of_its_own_again(api, group, topic, redis):
    api.switch_topics_off(group.id)
    await group.say("ann", "/done")
    await group.shows("gm: who goes")
    api.topics_off.clear()
    await Group(api, thread=77).say("tom", "/fight Second")
    await topic.shows("Second")
    api.switch_topics_off(group.id)
    await group.say("gm", "/done Ogre")
    await group.shows("Brak is up")
    assert (await stored(redis, topic.table)).game.fight.title == "Second"


async def test_with_topics_off_a_reminder_brings_its_fight_along(api, group, topic, redis):
    await topic.say("gm", "/set remind=2s")
    await topic.shows("remind=2s")
    api.switch_topics_off(group.id)
    last = group.messages[-1].id
    await until(lambda: any(m.id > last and "Mira is up" in m.text for m in group.messages))
    assert not api.count("deleteMessage")
    await group.say("ann", "/done")
    await group.shows("gm: who goes")


async def test_with_topics_off_a_fight_waits_if_the_main_chat_has_its_own(api, group, topic):
    await group.say("zed", "/fight Other")
    await group.shows("Other")
    api.switch_topics_off(group.id)
    last = max(m.id for m in group.messages)
    await Group(api, id_of("gm")).say("gm", "/skip")
    await group.hears("Topics are off")
    assert not any(m.pinged for m in group.messages if m.id > last)
    api.topics_off.clear()
    Group(api, thread=77)
    await topic.say("gm", forum_topic_reopened={})
    await topic.shows("gm: who goes")


async def test_while_answers_are_lost_a_card_is_sent_twice_and_pings_once(api, group, redis):
    await group.play(MIRA_IS_UP)
    await group.shows("Mira is up")
    await until(lambda: all_is_sent(redis, group.table))
    api.fault = lambda method, params: Refuse(502, "") if method != "getUpdates" else None
    await group.say("ann", "/done")
    await asyncio.sleep(4)
    api.fault = lambda method, params: None
    await until(lambda: all_is_sent(redis, group.table))
    assert [m.pinged for m in group.messages if "gm: who goes" in m.text] == [[id_of("gm")], []]


async def test_a_bot_that_may_send_no_plain_text_keeps_what_it_has_to_say(api, bot, group):
    api.errors[group.id] = Refuse(400, "Bad Request: CHAT_SEND_PLAIN_FORBIDDEN")
    await group.say("gm", "/fight")
    await until(lambda: "chat_send_plain_forbidden" in bot.output)
    api.errors.clear()
    await group.change_membership("gm", "restricted", "member")
    await group.shows("Who is in?")


async def test_the_hosts_description_is_shown_in_every_language(api, bot):
    await until(lambda: len(api.descriptions) == 4)
    await bot.stop()
    api.descriptions |= {"": "Our club’s bot", "de": "Unser Bot"}
    api.menus.clear()
    bot.start()
    await until(lambda: {api.description_for(code) for code in ("ru", "es")} == {"Our club’s bot"})
    await until(lambda: ("all_private_chats", "de") in api.menus)
    assert api.description_for("de") == "Unser Bot"


async def test_a_command_to_any_of_the_bots_usernames_is_ours(api, start_bot):
    api.aliases = ["initiative"]
    start_bot(**api.settings)
    await Group(api).say("gm", "/fight@Initiative")
    await Group(api).shows("Who is in?")
