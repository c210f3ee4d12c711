"""Updates by webhook. Any worker can take one, and answers 200 only once it is committed."""

import asyncio
import json
import logging
from collections.abc import Callable
from hmac import compare_digest
from urllib.parse import urlsplit

from aiohttp import web

from bot.common.config import TelegramConfig
from bot.outbound.platform import read_at_most
from bot.platforms.telegram.polling import Handle

log = logging.getLogger(__name__)

ANSWER_WITHIN = 20
# A rich message has 32,768 characters of up to 12 bytes each, and a reply carries the original.
BODY_BYTES = 4_000_000


def route(config: TelegramConfig, handle: Handle, is_open: Callable[[], bool]) -> web.RouteDef:
    async def receive(request: web.Request) -> web.Response:
        secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not compare_digest(secret.encode(errors="replace"), config.webhook_secret.encode()):
            return web.Response(status=403)
        body = await read_at_most(request, BODY_BYTES)
        try:
            if len(body) > BODY_BYTES:
                return await _pass_over(request)
            update = json.loads(body)
        except RecursionError:
            return await _pass_over(request)
        except ValueError:
            return web.Response(status=400)
        if not is_open():
            return web.Response(status=503)
        try:
            async with asyncio.timeout(ANSWER_WITHIN):
                await handle(update)
        except TimeoutError:
            return web.Response(status=503)
        return web.Response()

    return web.post(urlsplit(config.webhook_url).path or "/", receive)


async def _pass_over(request: web.Request) -> web.Response:
    """Refused, it would come again for a day, and every table's timers would wait for it."""
    log.warning("Passed over an update that is too large for the webhook.")
    await request.release()
    return web.Response()
