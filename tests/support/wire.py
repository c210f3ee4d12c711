"""A real worker, engine and store in this process, on a clock that the test moves.

The platform is a plain record of what was delivered, for what is the same on every platform.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import count

from bot.chat import Access, Input, Kind, Want
from bot.outbound.pacing import Pacer
from bot.outbound.platform import Platform
from bot.runtime.platform_worker import PlatformWorker
from bot.text.spans import plain
from tests.support.servers import until
from tests.support.store import all_is_sent, stored
from tests.support.table import person

_IDS = count()


class Wire(Platform):
    name = "test"
    drops_taps_after = 150

    def __init__(self, pacer=None, bot="1"):
        self.pacer, self.bot = pacer or Pacer(), bot
        self.chats, self.calls, self.troubles = defaultdict(dict), [], {}
        self.ahead, self.tries = 0, 0

    def now(self):
        return time.time() + self.ahead

    async def check(self):
        self.health.answered()
        return []

    async def open(self, dispatcher):
        self.dispatcher, self.can_send = dispatcher, True

    async def bot_id(self):
        return self.bot

    async def listen(self):
        self.caught_up = True
        await asyncio.Event().wait()

    async def close(self):
        self.can_send = False

    async def fetch(self, want, key, input):
        return Access.POSTS if want is Want.ACCESS else None

    async def send(self, table, post):
        await self.edit(table, post.slot, post, 0)
        return post.slot, True

    async def edit(self, table, message, post, version):
        self.tries += 1
        if trouble := self.troubles.get(post.to or table):
            raise trouble
        self.chats[post.to or table][message] = post
        self.calls.append((table, post))

    async def do_chore(self, table, message, chore):
        raise AssertionError("no test here pins")

    async def play(self, table, script):
        for line in script.strip().splitlines():
            who, text = line.strip().split(": ", 1)
            input = Input(str(next(_IDS)), table, person(who.removesuffix(" (private)")), text)
            input.private = input.user.id if who.endswith("(private)") else ""
            outcome = await self.dispatcher.handle(input)
            assert outcome.ok, plain(outcome.reply)

    async def settled(self, table):
        await until(lambda: all_is_sent(self.dispatcher.redis, table))

    async def timers_ring(self, table):
        """Until the table's next timer is in the future."""

        async def rung():
            return (await self.dispatcher.tables.due(table) or 1e18) > self.now()

        await until(rung)

    async def stored(self, table):
        return await stored(self.dispatcher.redis, table)

    def card(self, table):
        cards = [post for post in self.chats[table].values() if post.kind is Kind.CARD]
        return plain(cards[-1].text) if cards else ""

    def said(self, table, words):
        return [post for post in self.chats[table].values() if words in plain(post.text)]


@asynccontextmanager
async def working(wire, redis, **more):
    worker = PlatformWorker(wire, redis, frozenset(), **more)
    worker.dispatcher.clock = wire.now
    task = asyncio.create_task(worker.run())
    try:
        await until(lambda: task.done() or (worker.crew.caught_up and worker._held_until))
        if task.done():
            task.result()
        yield worker
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
