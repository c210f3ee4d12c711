"""Commands that come together go to Redis together: one write, one read and one fsync for all."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

AT_ONCE = 200
SECONDS = 10
# The longest that a command in no hurry waits for company.
RIDE_WITHIN = 0.05

Command = tuple[Any, ...]
# Gives an answer or an exception for each command.
Send = Callable[[list[Command]], Awaitable[list[Any]]]


class Batcher:
    def __init__(self, send: Send, lanes: int = 1) -> None:
        """With one lane, commands keep their order."""
        self.send, self.lanes = send, lanes
        self._waiting: list[tuple[Command, asyncio.Future[Any]]] = []
        self._senders: list[asyncio.Task[None]] = []
        self._ride: asyncio.Event | None = None

    async def for_a_ride(self) -> None:
        if not self._waiting:
            if self._ride is None:
                self._ride = asyncio.Event()
                asyncio.get_running_loop().call_later(RIDE_WITHIN, self._board)
            await self._ride.wait()

    def execute_command(self, *command: Any) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((command, answer))
        self._board()
        self._senders = [sender for sender in self._senders if not sender.done()]
        if len(self._senders) < self.lanes:
            self._senders.append(asyncio.create_task(self._send()))
        return answer

    def _board(self) -> None:
        """Those who wait are woken before the sender starts, and so are in its batch."""
        if self._ride:
            self._ride.set()
            self._ride = None

    async def _send(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:AT_ONCE], self._waiting[AT_ONCE:]
            try:
                async with asyncio.timeout(SECONDS):
                    results = await self.send([command for command, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            for (_, answer), result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, Exception):
                    answer.set_exception(result)
                else:
                    answer.set_result(result)


async def in_one_go(client: Any, commands: list[Command], **where: Any) -> list[Any]:
    pipeline = client.pipeline(transaction=False)
    for command in commands:
        pipeline.execute_command(*command, **where)
    return list(await pipeline.execute(raise_on_error=False))
