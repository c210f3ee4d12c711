"""All that can be found out about a bot's account before it starts."""

from bot.common.config import TelegramConfig
from bot.outbound.platform import Trouble, Unreachable
from bot.platforms.telegram import webhook
from bot.platforms.telegram.api import Api


async def notes(api: Api, config: TelegramConfig) -> list[str]:
    me = await api.who_am_i()
    try:
        hook = await api.call("getWebhookInfo")
    except Trouble:
        raise Unreachable("Telegram did not say whether a webhook is set. Try again.") from None
    how = "a webhook" if config.webhook_url else "long polling"
    found = [f"Telegram: @{me['username']}, by {how}{', through a proxy' * bool(config.proxy)}."]
    if not me.get("can_join_groups", True):
        found.append("No one can add the bot to a group. Enable /setjoingroups at @BotFather.")
    if not me.get("can_read_all_group_messages"):
        found.append(
            "Privacy mode is on, so a command after other words will not arrive, nor a bare "
            "/command if another bot posted last. Make the bot an admin of its groups. Or turn "
            "the mode off with /setprivacy at @BotFather, which holds in a group only once the bot "
            "is removed and added again."
        )
    if config.has_unusual_webhook:
        found.append(
            "TELEGRAM_WEBHOOK_URL is not https:// on port 80, 88, 443 or 8443, so your Bot API "
            "server will refuse it unless it runs with --local."
        )
    if hook["url"] and hook["url"] != config.webhook_url:
        found.append("Another webhook is set for this bot. Starting whosup will take it off.")
    elif hook["url"] and hook.get("last_error_message"):
        found.append(webhook.complaint(hook))
    return found
