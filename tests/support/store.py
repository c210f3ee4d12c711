"""Looking into a store from outside the bot, and the one store that all chat tests share."""

import asyncio
import atexit
import gc
import tempfile
from collections import deque
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from threading import Thread
from weakref import WeakKeyDictionary

from bot.common.config import Config
from bot.engine import state
from bot.store import keys, outbox
from bot.store.connection import connect
from bot.store.tables import Tables
from tests.support import servers


@asynccontextmanager
async def connected(url):
    async with connect(Config({"REDIS_URL": url})) as redis:
        yield redis


async def stored(redis, table):
    return state.load((await Tables(redis).load(table)).doc)


async def all_is_sent(redis, table):
    return not await redis.ask("SISMEMBER", keys.shared("mail", table), table)


async def all_that_presses_is_sent(redis, table):
    """All but an edit that waits for a further move."""
    fields = await redis.ask("HGETALL", keys.of("outbox", table))
    queue = outbox.parcels([part for pair in fields.items() for part in pair])
    return all(parcel.post and parcel.post.unhurried and parcel.sent for parcel in queue)


class Shared:
    """A real server, with an event loop in a thread, so that any test can simply wait for it."""

    DATABASES = 256

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        flags = "--appendonly", "no", "--databases", str(self.DATABASES)
        self._server = servers.Redis(self._folder.name, *flags).start()
        atexit.register(self._server.kill)
        self._loop = asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()
        self._stack, self._databases = AsyncExitStack(), deque()
        # The database of each table that still lives, which may be kept from test to test.
        self.in_use = WeakKeyDictionary()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def empty_database(self):
        """Each table has its own, or one's saved encounters would show at the next."""
        if len(self._databases) < self.DATABASES:
            url = f"{self._server.url.removesuffix('/0')}/{len(self._databases)}"
            self._databases.append(await self._stack.enter_async_context(connected(url)))
        else:
            if len(set(self.in_use.values())) == self.DATABASES:
                gc.collect()
            taken = set(self.in_use.values())
            free = next(n for n, redis in enumerate(self._databases) if redis not in taken)
            self._databases.rotate(-free - 1)
            await self._databases[-1].ask("FLUSHDB")
            # Or it would take the flush for a store that has lost writes.
            self._databases[-1].reached = [0] * keys.SHARDS
        return self._databases[-1]


shared = cache(Shared)
