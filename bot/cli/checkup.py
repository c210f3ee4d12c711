"""`whosup check`: tries each part of the configuration, and changes no table."""

from collections.abc import AsyncIterator

from bot.common.config import Config, Misconfigured
from bot.outbound.platform import Unreachable
from bot.runtime import worker
from bot.store.connection import Away, connect


async def findings(config: Config) -> AsyncIterator[tuple[bool, str]]:
    """Whether each is sound, and what there is to say about it."""
    try:
        async with connect(config) as redis:
            yield True, f"Store: {redis.about}."
            if await redis.is_durable() is False:
                yield (
                    True,
                    "A crash of Redis can lose moves. Set appendonly yes and appendfsync always.",
                )
    except Misconfigured as problem:
        yield False, str(problem)
    except Away:
        yield False, "A Redis node is not answering. Start it: its tables wait until it is back."
    try:
        platforms = worker.platforms(config)
        if address := config.listen:
            yield True, f"/healthz and /metrics will be at {address[0]}:{address[1]}."
    except Misconfigured as problem:
        yield False, str(problem)
        return
    if not platforms:
        yield (
            False,
            "No platform: set TELEGRAM_BOT_TOKEN (from @BotFather) or the MATRIX_ variables.",
        )
    for platform in platforms:
        try:
            for note in await platform.check():
                yield True, note
        except (Misconfigured, Unreachable) as problem:
            yield False, str(problem)
        finally:
            await platform.close()
    if config.allow:
        yield True, f"WHOSUP_ALLOW lets in: {', '.join(sorted(config.allow))}."
