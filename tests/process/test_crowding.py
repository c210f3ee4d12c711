"""No flood and no backlog keeps a table from its card."""

import asyncio

import pytest

from bot.chat import Kind, Post
from bot.outbound.pacing import Limit, Pacer
from bot.outbound.platform import Unreachable
from bot.runtime import platform_worker
from bot.store import keys
from bot.store.tables import Change, Tables
from bot.text.spans import say
from tests.support.servers import until
from tests.support.wire import Wire, working

TABLE = "test:chat"
FIGHT = "gm: /fight classic remind=1h\ngm: /foe Ogre\ngm: /begin"


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(platform_worker, "TICK_ALONE", 0.02)


class Narrow(Pacer):
    """Telegram's limit for a group, sixty times as fast."""

    def limits(self, chat, urgency):
        return (Limit(20 - urgency, 1, burst=14 - 2 * urgency),)


async def test_the_card_is_edited_ahead_of_a_flood_of_rolls(redis):
    wire = Wire(Narrow())
    async with working(wire, redis):
        await wire.play(TABLE, FIGHT)
        await wire.play(TABLE, "zed: /roll d20\n" * 70 + "gm: /go")
        before = len(wire.calls)
        await until(lambda: "Ogre is acting" in wire.card(TABLE))
        assert Kind.CARD in [post.kind for _, post in wire.calls[before : before + 2]]
        assert before < 60, "the flood was still waiting"


@pytest.mark.slow
async def test_a_live_table_goes_ahead_of_other_tables_reminders(redis):
    wire, tables = Wire(), [f"test:{number}" for number in range(80)]
    wire.drops_taps_after = 10**6
    async with working(wire, redis) as worker:
        await asyncio.gather(*(wire.play(table, FIGHT) for table in tables))
        await until(lambda: not worker.courier.rounds)
        wire.pacer.a_second, wire.calls = 10, []
        wire.ahead += 3600
        await until(lambda: len(worker.courier.rounds) > 60)
        # A table whose own reminder is in the backlog, and another.
        playing = [list(worker.courier.rounds)[-1], TABLE]
        await wire.play(playing[0], "gm: /go")
        await wire.play(TABLE, "gm: /fight")
        await until(lambda: wire.card(TABLE) and "is acting" in wire.card(playing[0]))
        assert len(wire.calls) < 50
        wire.pacer.a_second = 0
        await until(lambda: all(wire.said(table, "we have been waiting") for table in tables))


async def test_a_chat_that_hangs_holds_up_no_other(redis):
    wire, never = Wire(), asyncio.Event()
    wire.fetch = lambda *_: never.wait()
    async with working(wire, redis):
        await wire.play(TABLE, FIGHT)
        hung = asyncio.create_task(wire.play(TABLE, "zed: /gm"))
        wire.troubles["test:down"] = Unreachable()
        await wire.play("test:down", FIGHT)
        await wire.play("test:other", FIGHT)
        await until(lambda: "Ogre" in wire.card("test:other"))
        assert not hung.done()
        hung.cancel()


@pytest.mark.parametrize(
    ("kind", "size", "bound"),
    [(Kind.REPLY, 16_000, 200_000), (Kind.NEWS, 16_000, 500_000), (Kind.REPLY, 900_000, 2_000_000)],
)
async def test_an_outbox_is_bounded_in_bytes_and_a_card_still_gets_in(redis, kind, size, bound):
    async def commit(number, *posts):
        await Tables(redis).commit(TABLE, Change(b"%d" % number, list(posts)))
        return await redis.ask("HGETALL", keys.of("outbox", TABLE))

    big = say("{}", "x" * size)
    for number in range(2 + bound // size // 2):
        flood = (Post(kind, big, slot=f"{number} {n}", spare=True) for n in range(4))
        held = await commit(number, *flood)
    assert bound <= sum(map(len, held.values())) < bound + size + 200
    assert b"post:card" in await commit(-1, Post(Kind.CARD, big, slot="card"))
    if kind is Kind.REPLY:
        assert b"post:word" in await commit(-2, Post(Kind.REPLY, say("Done."), slot="word"))
