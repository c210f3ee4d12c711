"""`whosup check`: tries each part of the configuration, and changes no table."""

import asyncio
import errno
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from difflib import get_close_matches

from bot.common.config import VARIABLES, Config, Misconfigured
from bot.outbound.platform import Platform, Trouble
from bot.runtime import worker
from bot.store import accounts, pulses, safety
from bot.store.connection import Away, Connection, connect

Finding = tuple[bool, str]

_PLATFORM_SECONDS = 45


async def findings(config: Config) -> AsyncIterator[Finding]:
    """Whether each is sound, and what there is to say about it."""
    for finding in _spelling(config):
        yield finding
    async with AsyncExitStack() as stack:
        usable: Connection | None = None
        try:
            redis = await stack.enter_async_context(connect(config))
            yield True, f"Store: {redis.about}."
            for finding in await _store(redis, config):
                yield finding
            usable = redis
        except Misconfigured as problem:
            yield False, str(problem)
        except Away:
            yield (
                False,
                "A Redis node is not answering. Start it: its tables wait until it is back.",
            )
        try:
            platforms = worker.platforms(config)
            if address := config.listen:
                yield await _listening(*address)
        except Misconfigured as problem:
            yield False, str(problem)
            return
        if not platforms:
            yield (
                False,
                "No platform: set TELEGRAM_BOT_TOKEN (from @BotFather) or the MATRIX_ variables.",
            )
        for platform in platforms:
            for finding in await _platform(platform, usable, config):
                yield finding
    if config.allow:
        yield True, f"WHOSUP_ALLOW lets in: {', '.join(sorted(config.allow))}."


def _spelling(config: Config) -> list[Finding]:
    """Only notes: the environment may hold other programs' variables."""
    notes = [
        f"{name} is not a setting of mine. Did you mean {meant[0]}?"
        for name in sorted(config.values.keys() - VARIABLES)
        if (meant := get_close_matches(name.upper(), VARIABLES, 1, 0.85))
        and not config.get(meant[0])
    ]
    if config.get("WHOSUP_PACE").lower() not in ("", "on", "off"):
        notes.append("WHOSUP_PACE takes on or off, so it counts as on.")
    return [(True, note) for note in notes]


async def _store(redis: Connection, config: Config) -> list[Finding]:
    found, nodes = [], await redis.survey()
    if how := safety.how_it_forgets(nodes):
        accepted = config.accepts_data_loss
        found.append(
            (accepted, f"{safety.ACCEPT} is set. {how}" if accepted else safety.refusal(nodes))
        )
    if how := safety.how_it_stops(redis):
        found.append((False, how))
    if refusal := await pulses.why_no_writes(redis):
        found.append((False, refusal))
    return found


async def _listening(host: str, port: int) -> Finding:
    try:
        (await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port)).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE and await _is_whosup(host, port):
            return True, f"A whosup is running at {host}:{port}. Ask its /readyz how it is."
        return False, f"I cannot listen at WHOSUP_LISTEN: {error.strerror}."
    return True, f"/healthz, /readyz and /metrics will be at {host}:{port}."


async def _is_whosup(host: str, port: int) -> bool:
    with suppress(OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
        async with asyncio.timeout(3):
            reader, writer = await asyncio.open_connection(host, port)
            try:
                writer.write(b"GET /metrics HTTP/1.0\r\n\r\n")
                return bool(await reader.readuntil(b"whosup_"))
            finally:
                writer.close()
    return False


async def _platform(platform: Platform, redis: Connection | None, config: Config) -> list[Finding]:
    found: list[Finding] = []
    try:
        async with asyncio.timeout(_PLATFORM_SECONDS):
            # First, since checking another bot's account may replace its login.
            if redis and (bot := await platform.bot_id()):
                await accounts.check(redis, platform.name, bot, config.replaces)
            found += [(True, note) for note in await platform.check()]
    except (Misconfigured, Trouble) as problem:
        found.append((False, str(problem) or f"{platform.name.title()} did not answer."))
    except TimeoutError:
        found.append((False, f"{platform.name.title()} did not answer in time. Check the network."))
    finally:
        await platform.close()
    return found
