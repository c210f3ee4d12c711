"""Looking into a store from outside the bot."""

from contextlib import asynccontextmanager

from bot.config import Config
from bot.store import keys
from bot.store.connection import connect
from bot.store.tables import Tables
from bot.table import state


@asynccontextmanager
async def connected(url):
    async with connect(Config({"REDIS_URL": url})) as redis:
        yield redis


async def stored(redis, table):
    return state.load((await Tables(redis).load(table)).doc)


async def all_is_sent(redis, table):
    return not await redis.ask("SISMEMBER", keys.shared("mail", table), table)
