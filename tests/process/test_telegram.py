"""The real process, against the strict Bot API server and a real Redis."""

import asyncio

import pytest

from tests.support.botapi import RATE_LIMITED, TOKEN, DropTheReply, Refuse
from tests.support.group import Group, id_of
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
        await group.shows("▶ ann is acting" if who == turn else f"▶ {who}: {turn}")
        await group.tap(who, "Done")
    await group.shows("round 2")
    await group.play("gm: /kill foes\nann: /pass\nann: /done")
    # Each of those made a card with 🏁, and only the last one's works.
    await until(lambda: group.data("Next round"))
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


@pytest.mark.slow
async def test_a_claim_that_is_ended_in_the_same_batch_costs_no_edit(api, group, redis):
    await group.play(MIRA_IS_UP)
    await until(lambda: all_is_sent(redis, group.table))
    before = api.count(*RATE_LIMITED)
    await group.play("ann: /go\nann: /done")
    await until(lambda: all_is_sent(redis, group.table))
    assert api.count(*RATE_LIMITED) - before == 2
    assert sum(bool(message.buttons) for message in group.messages) == 1


@pytest.mark.slow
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
    assert len((await stored(redis, group.table)).game.fight.current_round.acting.who) == 1


@pytest.mark.slow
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


@pytest.mark.slow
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
    await group.hears("· note: done")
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


@pytest.mark.slow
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


@pytest.mark.slow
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
