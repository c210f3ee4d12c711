"""What the platforms call. A sketch travels as JSON, and Pillow is loaded by the first drawing.

`draw` and `scaled` take milliseconds or more, so they are for a thread.
"""

from typing import NamedTuple

import msgspec

from bot.features.maps import textgrid
from bot.features.maps.sketch import Sketch
from bot.text.spans import Refusal

MEGABYTES = 10
BYTES = MEGABYTES * 1024 * 1024


class Drawn(NamedTuple):
    png: bytes
    width: int
    height: int


def packed(sketch: Sketch) -> str:
    return msgspec.json.encode(sketch).decode()


def draw(sketch: str, backdrop: bytes | None = None) -> Drawn:
    from bot.features.maps.drawing import picture

    png, size = picture.draw(msgspec.json.decode(sketch, type=Sketch), backdrop)
    return Drawn(png, *size)


def text_grid(sketch: str) -> str:
    return textgrid.text_grid(msgspec.json.decode(sketch, type=Sketch))


def too_heavy() -> Refusal:
    return Refusal("That file is too large. I take a picture of up to {most} MB.", most=MEGABYTES)


def scaled(file: bytes) -> bytes:
    """The GM's own picture, as it is stored."""
    if len(file) > BYTES:
        raise too_heavy()
    from bot.features.maps.drawing import backdrop

    return backdrop.scaled(file)
