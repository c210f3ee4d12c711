"""Running the bot, or any other work that needs its settings."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable
from typing import NoReturn

from bot.common import logs
from bot.common.config import Config, Misconfigured

NOTHING_TO_SERVE = """\
No chat platform is set up yet.

  Telegram  Send /newbot to @BotFather, then set TELEGRAM_BOT_TOKEN to the token that it gives.
  Matrix    Set MATRIX_HOMESERVER, MATRIX_USER and MATRIX_PASSWORD.

Either can go in a .env file here. To try it with no account: whosup play --example"""


def serve() -> None:
    async def work(config: Config) -> None:
        from bot.runtime import worker

        if not (platforms := worker.platforms(config)):
            fail(NOTHING_TO_SERVE, 2)
        await worker.run(config, platforms)

    configured(work, logging.INFO, _fastest_loop)


def _fastest_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def configured(
    work: Callable[[Config], Awaitable[None]],
    level: int = logging.WARNING,
    new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None,
) -> None:
    async def start() -> None:
        from bot.store.connection import Away

        config = Config.load()
        logs.set_up(config.secrets, level)
        try:
            await work(config)
        except Away:
            raise Misconfigured("Redis went away before I was done. Run this again.") from None

    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(start())
    except Misconfigured as problem:
        fail(str(problem))
    except BrokenPipeError:
        raise
    except OSError as error:
        fail(f"I cannot use {error.filename or 'a file'}: {error.strerror}.")


def fail(message: str, status: int = 1) -> NoReturn:
    print(message, file=sys.stderr)
    raise SystemExit(status)
