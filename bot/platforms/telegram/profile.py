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
    is_ours = await _described(api, None) in ("", _description())
    for language in LANGUAGES:
        # With no code, it serves every language that has none of its own.
        code = None if language == ENGLISH else language
        with speaking(language):
            for scope, names in MENUS.items():
                menu = [{"command": n, "description": phrase(COMMANDS[n].summary)} for n in names]
                await api.call(
                    "setMyCommands", commands=menu, scope={"type": scope}, language_code=code
                )
            # A language's own hides the default, so ours must go once the host has written one.
            shown, wanted = await _described(api, code), _description() * is_ours
            if shown in ("", _description()) and shown != wanted:
                await api.call("setMyDescription", description=wanted, language_code=code)


async def _described(api: Api, code: str | None) -> str:
    return str((await api.call("getMyDescription", language_code=code))["description"])


def _description() -> str:
    return phrase(
        "I run initiative for tabletop fights played by post: I show who is up, ping them, and let "
        "them take their turn with one tap. Add me to your group, and send /fight."
    )
