"""Updates by webhook. Any worker can take one, and answers 200 only once it is committed."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from hmac import compare_digest
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web

from bot.common.backoff import Backoff
from bot.common.config import Misconfigured, TelegramConfig
from bot.outbound.platform import Hopeless, Trouble, read_at_most
from bot.platforms.telegram import updates
from bot.platforms.telegram.api import Api
from bot.platforms.telegram.polling import Handle

log = logging.getLogger(__name__)

ANSWER_WITHIN = 20
# A busy bot's queue may never be seen empty, so timers wait no longer than this for it.
BACKLOG_SECONDS = 120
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


async def watch(api: Api, config: TelegramConfig, report: Callable[[bool], None]) -> None:
    """Keep the webhook set, and keep `report` told whether Telegram is holding updates back."""
    is_set, began = False, time.time()

    async def look() -> Any:
        nonlocal is_set
        if not is_set:
            await _set(api, config)
        info = await api.call("getWebhookInfo")
        # Any program that polls with this token takes the webhook off.
        is_set = info["url"] == config.webhook_url
        return info

    def failed(trouble: Exception, failures: int) -> None:
        report(False)
        if failures == 1:
            log.warning("Telegram did not answer about the webhook (%s).", trouble)

    try:
        while True:
            info = await Backoff(1, 15).retry(look, on=Trouble, failed=failed)
            held, now = info["pending_update_count"], time.time()
            failing = held and now - info.get("last_error_date", 0) < BACKLOG_SECONDS
            api.health.problem("webhook", complaint(info) if failing else "")
            is_clear = not failing and (not held or now - began > BACKLOG_SECONDS)
            # What a proxy finds too large will never arrive, so it is not worth waiting for.
            caught_up = is_set and (is_clear or bool(failing and _is_too_large(info)))
            report(caught_up)
            await asyncio.sleep(5 if caught_up else 1)
    finally:
        api.health.problem("webhook", "")


def complaint(info: dict[str, Any]) -> str:
    advice = (
        "Let your proxy pass bodies of 4 MB."
        if _is_too_large(info)
        else "See that TELEGRAM_WEBHOOK_URL leads to WHOSUP_LISTEN."
    )
    failure = info.get("last_error_message")
    return f"Telegram’s last failure to call the webhook was “{failure}”. {advice}"


def _is_too_large(info: dict[str, Any]) -> bool:
    return "webhook: 413" in info.get("last_error_message", "")


async def _set(api: Api, config: TelegramConfig) -> None:
    try:
        await api.call(
            "setWebhook",
            url=config.webhook_url,
            secret_token=config.webhook_secret,
            allowed_updates=updates.KINDS,
        )
    except Hopeless as why:
        raise Misconfigured(f"Telegram refused TELEGRAM_WEBHOOK_URL: {why}.") from None
