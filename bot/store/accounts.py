"""Whose tables these are. Two bots on one store would each take, and lose, the other's messages."""

from bot.common.config import Misconfigured
from bot.store import keys
from bot.store.connection import Connection, Script

_CLAIM = Script("""
local bot, replaces = unpack(ARGV)
local owner = redis.call('GET', KEYS[1])
if owner and owner ~= bot and owner ~= replaces then return owner end
if owner ~= bot then redis.call('SET', KEYS[1], bot) end
""")


async def claim(redis: Connection, platform: str, bot: str, replaces: frozenset[str]) -> bool:
    """Says whether the store was no one's."""
    owner = await check(redis, platform, bot, replaces)
    if rival := await redis.run(_CLAIM, [_key(platform)], bot, owner):
        raise _clash(redis, platform, bot, rival.decode())
    return not owner


async def check(redis: Connection, platform: str, bot: str, replaces: frozenset[str]) -> str:
    """The present owner, if this bot may have the store."""
    owner: str = (await redis.ask("GET", _key(platform)) or b"").decode()
    if owner not in ("", bot, *replaces):
        raise _clash(redis, platform, bot, owner)
    return owner


def _key(platform: str) -> str:
    return keys.of("note", f"{platform} account")


def _clash(redis: Connection, platform: str, bot: str, owner: str) -> Misconfigured:
    return Misconfigured(
        f"The store ({redis.about}) belongs to the {platform.title()} bot {owner}, and this is "
        f"{bot}: they would lose each other’s messages. Give this one a WHOSUP_DATA_DIR or "
        f"REDIS_URL of its own. To hand it the tables, stop the other and set "
        f"WHOSUP_REPLACES={owner}."
    )
