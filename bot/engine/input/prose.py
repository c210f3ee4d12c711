"""Posts that are neither a command nor a reply to us, and yet count because of how they end.

The ending lets a post past the filter for chatter. Only the table can tell whether it was meant,
and if it was not, the post gets no answer.
"""

import re
from collections.abc import Callable

from bot.chat import Input
from bot.engine import catalog
from bot.engine.menus import open_menus
from bot.engine.scene import Scene
from bot.text import message

# Gives the input that the scene's own stands for, if it was meant.
Reader = Callable[[Scene], Input | None]

_TAIL = 40
_ENDINGS: list[tuple[re.Pattern[str], Reader]] = []


def ending(pattern: str) -> Callable[[Reader], Reader]:
    def enter(read: Reader) -> Reader:
        _ENDINGS.append((re.compile(rf"(?:{pattern})\s*\Z"), read))
        return read

    return enter


def may_count(text: str) -> bool:
    return bool(_readers(text)) and not message.name_of(text)


def heard(scene: Scene) -> Input | None:
    """The input as it is to be played. None for chatter."""
    input = scene.input
    if not input.text or input.signal:
        return None if input.is_an_answer and not open_menus.is_answered(scene) else input
    if input.is_an_answer and open_menus.is_answered(scene):
        return input
    readers = _readers(input.text)
    is_prose = input.is_an_answer or (readers and not message.orders(input.text, catalog.COMMANDS))
    if scene.user and not input.private and not (is_prose and input.edited):
        for read in readers:
            if meant := read(scene):
                return meant
    return None if is_prose else input


def _readers(text: str) -> list[Reader]:
    return [read for pattern, read in _ENDINGS if pattern.search(text[-_TAIL:])]
