"""What Telegram shows of the bot before anyone speaks to it: its menu and its description."""

import logging

from bot.common.backoff import Backoff
from bot.engine.catalog import COMMANDS
from bot.features.help.wording import HARMLESS
from bot.outbound.platform import Later, Trouble, Unreachable
from bot.platforms.telegram.api import Api
from bot.text.language import ENGLISH, LANGUAGES, speaking
from bot.text.spans import phrase

log = logging.getLogger(__name__)

MENUS = {
    "default": HARMLESS,
    "all_private_chats": ("status", "tables", "foe", "minions", "log", "rules", "help"),
}


async def publish(api: Api) -> None:
    try:
        await Backoff(1, 600).retry(lambda: _publish(api), on=(Later, Unreachable))
    except Trouble as why:
        log.warning("Telegram refused the bot’s menu or description (%s).", why)


async def _publish(api: Api) -> None:
    # A description that the host wrote at @BotFather stays, and in every language.
    is_ours = (await api.call("getMyDescription"))["description"] in ("", _description())
    for language in LANGUAGES:
        # With no code, it serves every language that has none of its own.
        code = None if language == ENGLISH else language
        with speaking(language):
            for scope, names in MENUS.items():
                menu = [{"command": n, "description": phrase(COMMANDS[n].summary)} for n in names]
                await api.call(
                    "setMyCommands", commands=menu, scope={"type": scope}, language_code=code
                )
            if is_ours:
                await api.call("setMyDescription", description=_description(), language_code=code)


def _description() -> str:
    return phrase(
        "I run initiative for tabletop fights played by post: I show who is up, ping them, and let "
        "them take their turn with one tap. Add me to your group, and send /fight."
    )
