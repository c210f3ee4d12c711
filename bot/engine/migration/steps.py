"""Format 1's undo steps were packed with a dictionary of their own, which must never change."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from importlib.resources import files

import msgspec

from bot.engine.migration.area import Json

_PRIMER = files(__package__).joinpath("primer-1.txt").read_bytes().strip()


def readable(packed: Mapping[int, bytes]) -> dict[int, Json]:
    """A damaged step costs its own undo, and not the table."""
    steps = {}
    for number in sorted(packed):
        with suppress(zlib.error, msgspec.DecodeError):
            unpacked = zlib.decompressobj(zdict=_PRIMER).decompress(packed[number])
            steps[number] = msgspec.json.decode(unpacked, type=Json)
    return steps
