"""Commands that come together go to Redis together: one write, one read and one fsync for all."""

import asyncio
from typing import Any

from redis.asyncio import Redis

AT_ONCE = 200
SECONDS = 10

_Waiting = tuple[tuple[Any, ...], asyncio.Future[Any]]


class Batcher:
    def __init__(self, client: Redis) -> None:
        self.client = client
        self._waiting: list[_Waiting] = []
        self._sender: asyncio.Task[None] | None = None

    def execute_command(self, *command: Any) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((command, answer))
        if not self._sender or self._sender.done():
            self._sender = asyncio.create_task(self._send())
        return answer

    async def _send(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:AT_ONCE], self._waiting[AT_ONCE:]
            pipeline = self.client.pipeline(transaction=False)
            for command, _ in batch:
                pipeline.execute_command(*command)
            try:
                async with asyncio.timeout(SECONDS):
                    results = await pipeline.execute(raise_on_error=False)
            except Exception as error:
                results = [error] * len(batch)
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)
