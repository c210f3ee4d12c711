"""Reading a book in a process of its own: in a thread, it would slow every chat for seconds."""

import asyncio
import sys
from pathlib import Path

import msgspec

import bot
from bot.text import language
from bot.text.blocks import books
from bot.text.spans import Refusal

_AT_ONCE = 2
_SECONDS = 120


class Reader:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def read(self, file: bytes) -> books.Book:
        text = books.decoded(file)
        async with self._places:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "bot.text.blocks", language.current()),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                cwd=Path(bot.__file__).parents[1],
            )
            try:
                async with asyncio.timeout(_SECONDS):
                    answer, _ = await process.communicate(text.encode(errors="replace"))
                return msgspec.json.decode(answer, type=books.Book)
            except (TimeoutError, msgspec.DecodeError):
                raise Refusal("I could not get through that book. Try it in parts.") from None
            finally:
                if process.returncode is None:
                    process.kill()
                    await process.wait()
