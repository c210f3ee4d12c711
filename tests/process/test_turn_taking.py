"""No one member delays another's answer by more than a few sends."""

import asyncio
import time

import pytest

from bot.chat import Kind, Signal
from bot.outbound.pacing import FEW
from bot.outbound.platform import Later
from bot.platforms.matrix.platform import MatrixPacer
from bot.text.spans import plain
from tests.support.servers import until
from tests.support.wire import Wire, working

pytestmark = pytest.mark.slow

TABLE = "test:chat"
MIRA_IS_UP = """
    gm: /fight classic deadline=1d
    ann: /join Mira
    gm: /foe Ogre
    gm: /number Ogre 10, Mira 20
    gm: /begin
"""


class Narrow(Wire):
    """Takes a call in each 30 ms, over all chats. Each may set off one more line of a flood."""

    open_at, flood, flooded = 0, (), TABLE

    async def edit(self, table, message, post, version):
        if (wait := self.open_at - time.monotonic()) > 0:
            raise Later(min(wait, 0.03))
        self.open_at = time.monotonic() + 0.03
        await super().edit(table, message, post, version)
        if self.flood:
            await self.play(self.flooded, self.flood.pop())


async def calls_before(wire, line, words):
    await wire.play(TABLE, line)
    asked, wire.open_at = len(wire.calls), 0
    await until(lambda: wire.said(TABLE, words))
    # It may have gone out before `play` returned.
    return max(0, [words in plain(post.text) for _, post in wire.calls].index(True) - asked)


def narrow(pacer=None):
    wire = Narrow(pacer)
    wire.pacer.deference = 0.02
    return wire


@pytest.mark.parametrize("noise", ["/help", "/roll 3d6", "/status", "/roll 99d100"])
@pytest.mark.parametrize(
    ("line", "words"), [("/roll d1 mine", "mine"), ("/help luck", "luck"), ("/done", "Ogre is up")]
)
async def test_an_answer_passes_a_flood_in_its_chat(redis, noise, line, words):
    async with working(wire := narrow(), redis):
        await wire.play(TABLE, MIRA_IS_UP)
        await wire.settled(TABLE)
        wire.open_at = time.monotonic() + 60
        await wire.play(TABLE, f"zed: {noise}\n" * 55)
        wire.flood = [f"zed: {noise}"] * 20
        assert await calls_before(wire, f"ann: {line}", words) <= FEW + 1


async def test_floods_leave_room_in_the_outbox_for_anothers_answer(redis):
    async with working(wire := narrow(), redis):
        await wire.play(TABLE, MIRA_IS_UP)
        wire.open_at = time.monotonic() + 60
        await wire.play(TABLE, "zed: /help\n" * 60 + "yan: /help\n" * 60)
        assert await calls_before(wire, "ann: /help luck", "luck") <= 2 * FEW


async def test_an_answer_passes_a_flood_in_another_chat_that_shares_its_limit(redis):
    async with working(wire := narrow(MatrixPacer()), redis):
        for table in (TABLE, "test:other"):
            await wire.play(table, MIRA_IS_UP)
            await wire.settled(table)
        wire.flood, wire.flooded = ["zed: /status"] * 40, "test:other"
        await wire.play("test:other", "zed: /status")
        assert await calls_before(wire, "ann: /roll d1 mine", "mine") <= FEW + 1


@pytest.mark.parametrize(("late", "steps"), [(5, 0), (70, 1)])
async def test_a_late_card_costs_a_step_only_if_time_is_given_back(redis, late, steps):
    async with working(wire := narrow(), redis):
        await wire.play(TABLE, MIRA_IS_UP)
        await wire.settled(TABLE)
        signals, handle = [], wire.dispatcher._handle
        wire.dispatcher._handle = lambda input: signals.append(input.signal) or handle(input)
        wire.open_at = time.monotonic() + 60
        await wire.play(TABLE, "ann: /done")
        wire.ahead, wire.open_at = late, 0
        await wire.settled(TABLE)
        assert signals.count(Signal.DELIVERED) == steps


async def test_an_edit_that_is_replaced_while_it_waits_its_turn_is_never_sent(redis):
    async with working(wire := Wire(), redis):
        await wire.play(TABLE, MIRA_IS_UP)
        await wire.settled(TABLE)
        before, waiting, turn = len(wire.calls), asyncio.Event(), asyncio.Event()
        wire.pacer.take_turn = lambda chat: waiting.set() or turn.wait()
        await wire.play(TABLE, "ann: /effect Mira: Blessed")
        await waiting.wait()
        await wire.play(TABLE, "ann: /done")
        turn.set()
        await wire.settled(TABLE)
        assert sorted(post.kind for _, post in wire.calls[before:]) == [Kind.CARD, Kind.HISTORY]
        assert "Ogre is up" in wire.card(TABLE)
