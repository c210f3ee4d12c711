"""The real process, against the strict Bot API server and a real Redis."""

import asyncio
import json

import pytest

from tests.support.botapi import ME, RATE_LIMITED, TOKEN, DropTheReply, Refuse
from tests.support.group import Group, id_of, user
from tests.support.servers import Bot, until
from tests.support.store import all_is_sent, stored

SETUP = """
    gm: /fight Crypt of Ash
    ann: /join Mira +5
    tom: /join Brak +2
    gm: /foe Ogre
    gm: /minions 9 Goblin
"""
MIRA_IS_UP = SETUP + "gm: /begin\nann: /seize 17\ntom: /seize 4"


@pytest.fixture
def bot(api, start_bot):
    return start_bot(**api.settings)


@pytest.fixture
def group(api, bot):
    return Group(api)


async def names(redis, group):
    return [c.name for c in (await stored(redis, group.table)).game.fight.present()]


async def test_a_whole_fight_by_buttons_with_only_a_token(api, running, tmp_path):
    bot = running(Bot(tmp_path, **api.settings, WHOSUP_PACE="off"))
    group = Group(api)
    await group.change_membership("gm", "left", "member")
    assert "Make me an admin" in (await group.hears("/fight opens one")).text
    await group.play("gm: /fight dc=1\ngm: /foe Ogre\ngm: /minions 9 Goblin")
    await group.tap("ann", "Join")
    await group.tap("ann", "+3")
    await group.tap("gm", "Begin")
    assert (await group.shows("seize the initiative?")).pinged == [id_of("ann")]
    assert "seized!" in await group.tap("ann", "Seize")
    for who, turn in (
        ("ann", "ann"),
        ("gm", "Goblin 1–4"),
        ("gm", "Ogre"),
        ("gm", "Goblin 5–8"),
        ("gm", "Goblin 9"),
    ):
        await group.tap(who, f"✋ {turn}")
        await group.shows(f"▶ {who}: {turn}")
        await group.tap(who, "Done")
    await group.shows("round 2")
    await group.play("gm: /kill foes\nann: /pass\nann: /done")
    await group.tap("gm", "End fight")
    await group.tap("gm", "Yes")
    await group.hears("Foes slain: Ogre and Goblin 1–9")
    await until(lambda: group.card is None)
    assert [entry["command"] for entry in api.menu[:4]] == ["fight", "join", "foe", "minions"]
    assert await bot.stop() == 0
    assert not (tmp_path / "data/redis/redis.sock").exists()


async def test_a_claimed_and_ended_turn_costs_three_calls(api, group, redis):
    await group.play(MIRA_IS_UP)
    await until(lambda: all_is_sent(redis, group.table))
    before = api.count(*RATE_LIMITED)
    for label in ("Mira", "Done"):
        await group.tap("ann", label)
        await until(lambda: all_is_sent(redis, group.table))
    assert api.count(*RATE_LIMITED) - before == 3
    assert sum(bool(message.buttons) for message in group.messages) == 1


async def test_twenty_claims_at_once_have_one_winner(api, group, redis):
    players = [f"p{number}" for number in range(10, 30)]
    joins = "\n".join(f"{name}: /join Hero{name}" for name in players)
    await group.play(f"gm: /fight dc=1 rolls=auto\n{joins}\ngm: /foe Ogre\ngm: /begin")
    await group.shows("who goes")
    await until(lambda: {id for m in group.messages for id in m.pinged} == set(map(id_of, players)))
    claims = [
        group.tapping(n, group.data(n), group.card.as_json())
        if group.data(n)
        else group.saying(n, "/go")
        for n in players
    ]
    for claim in claims:
        api.push(claim)
    await until(lambda: not api.queue and len(api.toasts) == 8)
    await until(lambda: all_is_sent(redis, group.table))
    losers = [*(m.text for m in group.messages if not m.buttons), *api.toasts.values()]
    assert sum("Herop10 is acting. " in told for told in losers) == 19
    assert len((await stored(redis, group.table)).game.fight.now.acting.who) == 1


async def test_a_redelivered_update_counts_once(api, group, redis):
    await group.play(SETUP)
    update = await group.say("gm", "/minions 1 Rat")
    await group.say("gm", "/foe Bat")
    api.again.append(update)
    await group.handled(group.saying("gm", "/foe Cat"))
    assert (await names(redis, group))[-3:] == ["Rat 1", "Bat", "Cat"]


async def test_kill_9_loses_nothing_and_repeats_nothing(api, bot, group, redis):
    await group.play(MIRA_IS_UP)
    await group.shows("Mira is up")
    updates = [api.push(group.saying("gm", "/minions 1 Rat")) for _ in range(40)]
    await group.shows("Rat 1")
    bot.kill()
    api.queue[:] = updates
    api.push(group.saying("ann", "/done"))
    bot.start()
    await group.shows("gm: who goes")
    assert (await names(redis, group))[-1] == "Rat 40"


async def test_what_was_announced_is_stored(api, bot, group, redis):
    await group.play(MIRA_IS_UP)
    await group.shows("Mira is up")
    api.on_call = lambda method, params: bot.kill() if method == "sendMessage" else None
    api.push(group.saying("ann", "/done"))
    await group.shows("gm: who goes")
    assert (await stored(redis, group.table)).game.fight.state == "gm"


@pytest.mark.slow
async def test_a_reminder_outlives_kill_9_and_comes_once(bot, group):
    await group.play(MIRA_IS_UP + "\ngm: /set remind=4s")
    await group.shows("remind=4s")
    bot.kill()
    await asyncio.sleep(13)
    bot.start()
    assert (await group.hears("we have been waiting")).pinged == [id_of("ann")]
    await group.say("ann", "/done\n/roll d1 done")
    await group.hears("· done")
    assert sum("Up now: Mira" in m.text for m in group.messages) == 1


@pytest.mark.slow
async def test_no_one_is_skipped_before_what_they_sent_during_an_outage_is_read(
    api, bot, group, redis
):
    await group.play(MIRA_IS_UP + "\ngm: /set deadline=4s")
    await group.shows("Deadline")
    await bot.stop()
    for _ in range(250):
        api.push(Group(api, -5).saying("ann", "/pause"))
    api.push(group.saying("ann", "/done"))
    await asyncio.sleep(4)
    bot.start()
    await group.shows("gm: who goes")
    assert not any("skipped" in m.text or "not your turn" in m.text for m in group.messages)


async def test_while_redis_is_away_nothing_is_acknowledged(api, bot, server, group):
    await group.play(SETUP)
    server.kill()
    update = api.push(group.saying("gm", "/foe Wight"))
    await until(lambda: "Redis is away" in bot.output)
    polls = api.polls
    await until(lambda: api.polls > polls)
    assert update in api.queue
    server.start()
    await group.shows("Wight")


@pytest.mark.slow
async def test_topics_are_tables_of_their_own_and_reply_threads_are_not(api, group):
    topic = Group(api, group.id, thread=77)
    await topic.play(MIRA_IS_UP + "\ntom: /go\ngm: /set remind=1s")
    await topic.hears("It is not your turn")
    await topic.hears("we have been waiting")
    assert not group.messages
    await group.say("ysa", "/fight Another", message_thread_id=5)
    await group.shows("Another")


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


async def test_one_chats_trouble_delays_no_other(api, group):
    api.errors[group.id] = Refuse(429, "Too Many Requests: retry after 600", retry_after=600)
    await group.play(SETUP)
    other = Group(api, -2002)
    await other.play(MIRA_IS_UP)
    await other.shows("Mira is up")
    assert not group.messages


@pytest.mark.slow
async def test_429s_502s_and_lost_replies_are_waited_out(api, group):
    faults = [Refuse(429, "Too Many Requests", retry_after=1), Refuse(502, ""), DropTheReply()]

    def fault(method, params):
        if method in RATE_LIMITED and faults:
            raise faults.pop()

    api.fault = fault
    await group.play(MIRA_IS_UP)
    await group.shows("Mira is up")
    assert not faults


@pytest.mark.slow
async def test_the_bot_keeps_within_the_rate_limits_by_itself(api, start_bot):
    api.limits = True
    start_bot(**api.settings, WHOSUP_PACE="")
    groups = [Group(api, -3000 - number) for number in range(45)]
    for _ in range(30):
        api.push(groups[0].saying("ann", "/rules"))
    for group in groups:
        api.push(group.saying("gm", "/fight"))
    for group in groups:
        await group.shows("Who is in?")
    assert len(groups[0].messages) < 20, "the card went ahead of the replies"


async def test_bad_updates_stop_nothing_and_edits_run_nothing(api, bot, group, redis):
    await group.play(SETUP)
    api.push({"update_id": next(api.ids), "message": {"chat": "not a chat"}})
    api.push({"update_id": next(api.ids), "something_new": {}})
    api.push({"update_id": next(api.ids), "message": group.message("gm", "/foe Lone\ud800")})
    api.push(api.update(edited_message=group.message("gm", "/end")))
    await group.say(
        "gm", "/end", forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "x"}
    )
    await group.play(
        "gm: /end@other_bot\ngm: /weather\ngm: hello\ngm: !end\ngm: /foe@WhosUp_Bot Bat"
    )
    await group.shows("Bat")
    assert len(group.messages) == 1
    assert "out of date" in await group.tap("ann", data="1:end yes")
    assert "Only the GM" in await group.tap("ann", "Begin")
    assert TOKEN.partition(":")[2] not in bot.output and "Mira" not in bot.output


async def test_names_are_shown_as_typed_and_ping_no_one(group):
    odd = ["Sir_Bob<3", "<b>x", "@everyone", "A&amp;B", "/start", "*a* `b`"]
    await group.play(
        "gm: /fight\n" + "\n".join(f'ann: /join "{name}"' for name in odd) + "\ngm: /begin"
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
    await private.say("gm", "/foe Lurker hidden")
    await private.hears("Pick a table first")
    await private.play(
        f"gm: /start {link.partition('start=')[2]}\ngm: /foe Lurker hidden hp=9\ngm: /status"
    )
    await private.hears("Lurker (9 hp)")
    await group.play("gm: /gm tom\ntom: /gm remove gm")
    await private.say("gm", "/reveal Lurker")
    await until(lambda: sum("Pick a table first" in m.text for m in private.messages) == 2)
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
    assert json.loads(api.files["f"])["format"] == 1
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


@pytest.mark.slow
async def test_an_unreadable_table_is_left_as_it_is_while_the_rest_play_on(api, bot, server, group):
    await group.play(SETUP)
    await bot.stop()
    [key] = server.client.keys("*:table:*")
    server.client.hset(key, "doc", b'{"format": 99}')
    bot.start()
    await group.say("gm", "/fight")
    await group.hears("I cannot read this table")
    other = Group(api, -2002)
    await other.play(MIRA_IS_UP)
    await other.shows("Mira is up")
    assert server.client.hget(key, "doc") == b'{"format": 99}'
    assert f"Table {group.table} is left as it is" in bot.output
