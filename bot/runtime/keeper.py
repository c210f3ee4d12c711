"""Keeps an eye on the store while the bot runs: how it is set up, and whether it has gone back."""

import asyncio
import os
from contextlib import suppress
from hashlib import blake2b

import msgspec

from bot.common.config import Config
from bot.store import rewinds, safety
from bot.store.connection import Away, Connection
from bot.store.keys import SHARDS

LOOK_EVERY = 2


class Keeper:
    def __init__(self, redis: Connection, config: Config) -> None:
        self.redis, self.accepts_data_loss = redis, config.accepts_data_loss
        # Kept outside the store, so that one that was put back while the bot was down shows it.
        address = config.redis_url.rpartition("@")[2].partition("?")[0]
        self._file = (
            config.data_dir / "commits" / blake2b(address.encode(), digest_size=8).hexdigest()
        )
        self._noted = self._read()
        redis.reached[:] = self._noted

    async def run(self) -> None:
        try:
            while True:
                with suppress(Away):
                    await self.redis.survey()
                await self.redis.look_at_the_risks()
                await rewinds.look(self.redis)
                self._note()
                await asyncio.sleep(LOOK_EVERY)
        finally:
            self._note()

    def troubles(self) -> dict[str, str]:
        """By kind. Play goes on despite them."""
        forgets = "" if self.accepts_data_loss else safety.refusal(self.redis.nodes)
        found = {"forgets": forgets, "unconfirmed": " ".join(self.redis.risks)}
        return {kind: line for kind, line in found.items() if line}

    def _read(self) -> list[int]:
        with suppress(OSError, ValueError):
            counts = msgspec.json.decode(self._file.read_bytes(), type=list[int])
            if len(counts) == SHARDS:
                return counts
        return [0] * SHARDS

    def _note(self) -> None:
        if self._noted == self.redis.reached:
            return
        # Other workers may share the folder. A host need not give us one that we can write in.
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            unfinished = self._file.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(
                msgspec.json.encode([*map(max, self._read(), self.redis.reached)])
            )
            unfinished.replace(self._file)
        self._noted = list(self.redis.reached)
