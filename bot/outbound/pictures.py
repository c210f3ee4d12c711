"""A post's picture: drawn in a thread as it is sent, or else told in words."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from bot.chat import Picture, Post
from bot.features.maps import pictures
from bot.features.maps.pictures import Drawn
from bot.outbound.platform import Hopeless, Platform
from bot.store import backdrops
from bot.store.connection import Connection
from bot.text.spans import split

log = logging.getLogger(__name__)

# One thread, so that many tables' maps cannot crowd out the event loop or its name look-ups.
_DRAWING = ThreadPoolExecutor(1, "drawing")


async def draw(redis: Connection, table: str, picture: Picture) -> Drawn:
    backdrop = await backdrops.load(redis, table, picture.backdrop) if picture.backdrop else None
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_DRAWING, pictures.draw, picture.sketch, backdrop)


async def send(platform: Platform, redis: Connection, table: str, post: Post) -> tuple[str, bool]:
    assert post.picture
    drawn = await draw(redis, table, post.picture)
    try:
        return await platform.send_picture(table, post, drawn), True
    except Hopeless as why:
        log.debug("%s takes no picture (%s), so it gets words.", post.to or table, why)
    words = split(post.picture.words or post.text)[0]
    return await platform.send(table, replace(post, picture=None, text=words))
