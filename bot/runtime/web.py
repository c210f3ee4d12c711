"""What is served at WHOSUP_LISTEN: /healthz, /metrics and any webhook."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.common.config import Misconfigured
from bot.outbound.platform import Platform
from bot.store.connection import Away, Connection

BODY_BYTES = 256 * 1024


@asynccontextmanager
async def serving(
    address: tuple[str, int], redis: Connection, platforms: list[Platform]
) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        try:
            async with asyncio.timeout(2):
                await redis.ask_once("PING")
        except (Away, TimeoutError):
            return web.Response(status=503, text="Redis is away\n")
        return web.Response(text="ok\n")

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application(client_max_size=BODY_BYTES)
    app.add_routes([web.get("/healthz", health), web.get("/metrics", metrics)])
    for platform in platforms:
        app.add_routes(platform.routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, *address).start()
        except OSError as error:
            raise Misconfigured(f"I cannot listen at WHOSUP_LISTEN: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()
