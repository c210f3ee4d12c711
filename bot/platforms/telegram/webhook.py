"""Keeping the webhook set, and watching whether Telegram can reach it."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from bot.common.backoff import Backoff
from bot.common.config import Misconfigured, TelegramConfig
from bot.outbound.platform import Hopeless, Trouble
from bot.platforms.telegram import updates
from bot.platforms.telegram.api import Api

log = logging.getLogger(__name__)

# A busy bot's queue may never be seen empty, so timers wait no longer than this for it.
BACKLOG_SECONDS = 120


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
