"""Long polling that acknowledges an update only once it is committed.

python-telegram-bot's own `Updater` acknowledges as soon as an update is in a queue in memory.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from bot.common.tasks import BackgroundTasks
from bot.outbound.platform import Later, Trouble
from bot.platforms.telegram import updates
from bot.platforms.telegram.api import POLL_SECONDS, Api, BadToken

log = logging.getLogger(__name__)

BATCH = 100
# How long a slow chat may keep the next batch from being fetched.
PATIENCE = 0.3

Handle = Callable[[dict[str, Any]], Coroutine[Any, Any, None]]


async def poll(api: Api, handle: Handle, report: Callable[[bool], None]) -> None:
    """`report` is told whether everything sent so far has been handled."""
    tasks = BackgroundTasks()
    taken: dict[int, asyncio.Task[None]] = {}
    pause, caught_up = 0.0, False
    try:
        while True:
            unfinished = [number for number, task in taken.items() if not task.done()]
            # No lasting high-water mark: after a week of silence the ids start again at random.
            offset = min(unfinished) if unfinished else max(taken) + 1 if taken else None
            try:
                batch = await api.call(
                    "getUpdates",
                    offset=offset,
                    limit=BATCH,
                    timeout=POLL_SECONDS if caught_up else 0,
                    allowed_updates=updates.KINDS,
                )
            except Trouble as trouble:
                report(caught_up := False)
                pause = await _recover(api, trouble, pause)
                continue
            pause = 0
            numbered = {u["update_id"]: u for u in batch if isinstance(u.get("update_id"), int)}
            taken = {n: taken.get(n) or tasks.start(handle(u)) for n, u in numbered.items()}
            pending: set[asyncio.Task[None]] = set()
            if taken:
                _, pending = await asyncio.wait(taken.values(), timeout=PATIENCE)
            caught_up = len(batch) < BATCH and (caught_up or not pending)
            report(caught_up)
    finally:
        await tasks.finish(within=1)


async def _recover(api: Api, trouble: Trouble, pause: float) -> float:
    if not pause:
        log.warning("Telegram is not giving updates (%s). I will keep trying.", trouble)
    try:
        if isinstance(trouble, BadToken):
            await api.who_am_i()
        elif "webhook is active" in str(trouble):
            await api.call("deleteWebhook")
    except Trouble:
        pass
    pause = min(15, pause * 2 or 0.25)
    await asyncio.sleep(trouble.seconds if isinstance(trouble, Later) else pause)
    return pause
