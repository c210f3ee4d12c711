"""Updates by webhook. Any worker can take one, and answers 200 only once it is committed."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from hmac import compare_digest
from urllib.parse import urlsplit

from aiohttp import web

from bot.common.config import Misconfigured, TelegramConfig
from bot.outbound.platform import Hopeless, Trouble
from bot.platforms.telegram import updates
from bot.platforms.telegram.api import Api
from bot.platforms.telegram.polling import Handle

log = logging.getLogger(__name__)

ANSWER_WITHIN = 20
# A busy bot's queue may never be seen empty, so timers wait no longer than this for it.
BACKLOG_SECONDS = 120


def route(config: TelegramConfig, handle: Handle, is_open: Callable[[], bool]) -> web.RouteDef:
    async def receive(request: web.Request) -> web.Response:
        secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not compare_digest(secret.encode(errors="replace"), config.webhook_secret.encode()):
            return web.Response(status=403)
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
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


async def watch(api: Api, config: TelegramConfig, report: Callable[[bool], None]) -> None:
    """Set the webhook, then keep `report` told whether Telegram is holding updates back."""
    is_set, failing_at = False, time.time()
    while True:
        caught_up = False
        try:
            if not is_set:
                is_set = await _set(api, config)
            info = await api.call("getWebhookInfo")
            failing_at = max(failing_at, info.get("last_error_date", 0))
            settled = time.time() - failing_at > BACKLOG_SECONDS
            caught_up = not info.get("pending_update_count") or settled
        except Trouble as trouble:
            log.warning("Telegram did not answer about the webhook (%s).", trouble)
        report(caught_up)
        await asyncio.sleep(5 if caught_up else 1)


async def _set(api: Api, config: TelegramConfig) -> bool:
    try:
        await api.call(
            "setWebhook",
            url=config.webhook_url,
            secret_token=config.webhook_secret,
            allowed_updates=updates.KINDS,
        )
    except Hopeless as why:
        raise Misconfigured(f"Telegram refused TELEGRAM_WEBHOOK_URL: {why}.") from None
    return True
