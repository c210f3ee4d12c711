"""What is served at WHOSUP_LISTEN: /healthz, /readyz, /metrics and any webhook."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.common.config import Misconfigured
from bot.outbound.platform import Platform
from bot.runtime.monitor import Cause, Monitor
from bot.store.connection import Connection

BODY_BYTES = 256 * 1024


@asynccontextmanager
async def serving(
    address: tuple[str, int],
    redis: Connection,
    platforms: list[Platform],
    monitor: Monitor | None = None,
) -> AsyncIterator[None]:
    look = (monitor or Monitor(redis, platforms)).look

    async def health(request: web.Request) -> web.Response:
        return _verdict([cause for cause in await look() if cause.is_fatal])

    async def readiness(request: web.Request) -> web.Response:
        return _verdict(await look())

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application(client_max_size=BODY_BYTES)
    app.add_routes(
        [web.get("/healthz", health), web.get("/readyz", readiness), web.get("/metrics", metrics)]
    )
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


def _verdict(causes: list[Cause]) -> web.Response:
    lines = [cause.line for cause in causes] or ["ok"]
    return web.Response(status=503 if causes else 200, text="\n".join(lines) + "\n")
