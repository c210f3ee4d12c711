"""`whosup run`: a worker for each platform, and the web server, until told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, suppress

from bot.common.config import Config, Misconfigured
from bot.common.tasks import BackgroundTasks
from bot.outbound.platform import Platform
from bot.runtime import web
from bot.runtime.keeper import Keeper
from bot.runtime.monitor import Monitor
from bot.runtime.platform_worker import PlatformWorker
from bot.store import safety
from bot.store.connection import connect

log = logging.getLogger(__name__)


def platforms(config: Config) -> list[Platform]:
    """Imported only if configured: each library takes a while to load."""
    found: list[Platform] = []
    if telegram := config.telegram:
        from bot.platforms.telegram.platform import Telegram

        found.append(Telegram(telegram))
    if matrix := config.matrix:
        from bot.platforms.matrix.platform import Matrix

        found.append(Matrix(matrix, config.data_dir / "matrix"))
    return found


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
