"""`whosup run`: a worker for each platform, and the web server, until told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

from bot.common.config import Config, Misconfigured
from bot.common.tasks import BackgroundTasks
from bot.outbound.platform import Platform
from bot.runtime.keeper import Keeper
from bot.runtime.monitor import Monitor
from bot.runtime.platform_worker import PlatformWorker
from bot.store import safety
from bot.store.connection import connect

log = logging.getLogger(__name__)

# Its library loads 12 MB of these if it can: for Telegram Passport, and httpx's command line.
_NOT_FOR_TELEGRAM = "cryptography.hazmat", "httpx._main"


def platforms(config: Config) -> list[Platform]:
    """Imported only if configured: each library takes a while to load."""
    found: list[Platform] = []
    if telegram := config.telegram:
        with _without(*_NOT_FOR_TELEGRAM):
            from bot.platforms.telegram.platform import Telegram

        found.append(Telegram(telegram))
    if matrix := config.matrix:
        from bot.platforms.matrix.platform import Matrix

        found.append(Matrix(matrix, config.data_dir / "matrix"))
    return found


@contextmanager
def _without(*modules: str) -> Iterator[None]:
    """Meanwhile they seem not to be installed."""
    hidden = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


async def run(config: Config, serving: list[Platform]) -> None:
    # Modules live for good, and a move's garbage has no cycles: neither is worth looking through.
    gc.freeze()
    gc.set_threshold(20_000)
    work = asyncio.create_task(_serve(config, serving))
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, work.cancel)
    with suppress(asyncio.CancelledError):
        await work
    log.info("Stopped.")


async def _serve(config: Config, serving: list[Platform]) -> None:
    async with AsyncExitStack() as stack:
        redis = await stack.enter_async_context(connect(config))
        await safety.insist(redis, config.accepts_data_loss)
        keeper = Keeper(redis, config)
        monitor = Monitor(redis, serving, keeper.troubles)
        if config.listen:
            from bot.runtime import web

            await stack.enter_async_context(web.serving(config.listen, redis, serving, monitor))
        background = BackgroundTasks()
        background.start(monitor.run())
        background.start(keeper.run())
        stack.push_async_callback(background.finish, within=0)
        workers = {
            asyncio.create_task(PlatformWorker(p, redis, config.allow, config.replaces).run())
            for p in serving
        }
        try:
            while True:
                [first, *_], _ = await asyncio.wait(workers, return_when=asyncio.FIRST_COMPLETED)
                workers.remove(first)
                if not workers or not isinstance(first.exception(), Misconfigured):
                    first.result()
                    return
                log.error("%s The other platform plays on.", first.exception())
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)
