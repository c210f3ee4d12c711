"""No clock runs against someone who could not see or answer the card."""

import math

import pytest

from bot.chat import Input, Signal
from bot.engine.timers import clocks
from bot.outbound import courier
from bot.outbound.platform import Hopeless, Muted, Unreachable
from bot.runtime import platform_worker
from tests.support.servers import until
from tests.support.table import Table, crypt
from tests.support.wire import Wire, working

TABLE, HOUR = "test:chat 7", 3600
OGRE_IS_UP = """
    gm: /fight classic deadline=1d remind=off
    ann: /join Mira
    gm: /foe Ogre
    gm: /number Ogre 20, Mira 10
    gm: /begin
"""
MIRA_IS_UP = OGRE_IS_UP + "gm: /done"


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(platform_worker, "TICK_ALONE", 0.02)


@pytest.fixture
def wire():
    wire = Wire()
    wire.drops_taps_after = math.inf
    return wire


async def hours_left(wire):
    table = await wire.stored(TABLE)
    return round((clocks.deadline_at(table, clocks.awaited(table)) - wire.now()) / HOUR, 1)


async def pass_hours(wire, hours):
    wire.ahead += hours * HOUR
    await wire.timers_ring(TABLE)


@pytest.mark.parametrize("trouble", [Muted("closed"), Unreachable("502")], ids=repr)
async def test_a_kept_card_goes_out_by_itself_with_its_whole_deadline(redis, wire, trouble):
    async with working(wire, redis):
        await wire.play(TABLE, OGRE_IS_UP)
        await wire.settled(TABLE)
        wire.troubles[TABLE], tries = trouble, wire.tries
        await wire.play(TABLE, "gm: /done")
        await until(lambda: wire.tries > tries)
        await pass_hours(wire, 30)
        # Neither an edit nor a new copy of the card forgets how long it has been.
        await wire.play(TABLE, "gm: /foe Bat\ngm: /status")
        await pass_hours(wire, 30)
    wire.troubles.clear()
    wire.ahead += HOUR
    async with working(wire, redis):
        await until(lambda: "Mira is up" in wire.card(TABLE))
        await wire.settled(TABLE)
        assert await hours_left(wire) == 24
        await pass_hours(wire, 23.9)
        assert not wire.said(TABLE, "deadline has passed")
        await pass_hours(wire, 0.2)
        await until(lambda: wire.said(TABLE, "deadline has passed"))


async def test_a_refused_reminder_stops_the_clock_where_it_stands(redis, wire, caplog):
    async with working(wire, redis):
        await wire.play(TABLE, MIRA_IS_UP + "\ngm: /set remind=10h")
        await wire.settled(TABLE)
        wire.troubles[TABLE] = Muted("closed")
        await pass_hours(wire, 10)
        await until(lambda: wire.dispatcher.outboxes.unseen_since(TABLE))
        await pass_hours(wire, 50)
        await wire.play(TABLE, "gm (private): /status")
        await until(lambda: wire.chats["test:gm"])
        await wire.settled(TABLE)
        wire.troubles.clear()
        await wire.dispatcher.reopen("test:chat")
        await until(lambda: wire.said(TABLE, "we have been waiting"))
        await wire.settled(TABLE)
        assert await hours_left(wire) == 14
    assert caplog.text.count("refuses my messages") == 1


async def test_reopening_a_chat_does_not_wait_for_the_next_try(redis, wire, monkeypatch):
    monkeypatch.setattr(courier, "_WHILE_MUTED", courier.Backoff(HOUR, HOUR))
    async with working(wire, redis) as worker:
        wire.troubles[TABLE] = Muted("closed")
        await wire.play(TABLE, MIRA_IS_UP)
        await wire.settled(TABLE)
        await until(lambda: not worker.courier.rounds)
        wire.troubles.clear()
        await wire.dispatcher.reopen("test:chat")
        await until(lambda: "Mira is up" in wire.card(TABLE), 5)


async def test_a_card_that_is_dropped_skips_no_one(redis, wire):
    async with working(wire, redis):
        wire.troubles[TABLE] = Hopeless("no")
        await wire.play(TABLE, MIRA_IS_UP)
        await wire.settled(TABLE)
        await pass_hours(wire, 30)
        assert clocks.awaited(await wire.stored(TABLE)) == ["test:ann"]


async def test_a_command_after_a_removal_brings_a_card_and_a_new_clock(redis, wire):
    async with working(wire, redis):
        await wire.play(TABLE, MIRA_IS_UP)
        await wire.dispatcher.signal(TABLE, Signal.REMOVED)
        await wire.settled(TABLE)
        wire.chats.clear()
        await pass_hours(wire, 30)
        await wire.play(TABLE, "tom: /roll d6")
        await until(lambda: "Mira is up" in wire.card(TABLE))
        assert await hours_left(wire) == 24


@pytest.mark.parametrize(("outage", "left"), [(30, 1), (23.5, 1), (2, 22)])
async def test_after_a_long_outage_those_awaited_are_told_once_and_get_an_hour(redis, outage, left):
    wire = Wire()
    async with working(wire, redis):
        await wire.play(TABLE, MIRA_IS_UP + "\ngm: /set remind=90m")
        await wire.settled(TABLE)
    wire.ahead += outage * HOUR
    for _ in range(2):
        async with working(wire, redis):
            await until(lambda: wire.said(TABLE, "out of reach"))
            await wire.dispatcher.ring(TABLE, wire.now() - 30)
            await wire.settled(TABLE)
    [notice] = wire.said(TABLE, "out of reach")
    assert notice.pings == ["test:ann"] and not wire.said(TABLE, "we have been waiting")
    assert await hours_left(wire) == left


async def test_a_short_outage_is_not_worth_a_word(redis):
    wire = Wire()
    async with working(wire, redis):
        await wire.play(TABLE, MIRA_IS_UP + "\ngm: /set deadline=1m")
        await wire.settled(TABLE)
    wire.ahead += 100
    async with working(wire, redis):
        await until(lambda: wire.said(TABLE, "deadline has passed"))
    assert not wire.said(TABLE, "out of reach")


def test_time_given_back_does_not_run_out_in_quiet_hours():
    table = Table(MIRA_IS_UP + "\ngm: /set deadline=4h\nann: /quiet 22-08 UTC")
    noon = table.now
    table.now += 9 * HOUR
    table.feed(Input("", "", text=str(noon + HOUR), signal=Signal.DELIVERED))
    # An hour ran before, and one runs from 21:00. The other two are from 08:00.
    assert table.due == noon + 22 * HOUR


def test_the_hour_is_for_rolls_too_and_begins_when_a_sleeper_wakes():
    table = crypt(then="ann: /quiet 20-08 UTC\ngm: /begin")
    table.now += 10 * HOUR
    told = table.feed(Input("", "", text=str(table.now), signal=Signal.TIMER))
    assert "out of reach" in told.text and told.pinged == ["tom", "ysa"]
    assert "Time is up" not in table.wait(11 * HOUR - 1).text
    assert "Time is up" in table.wait(1).text
