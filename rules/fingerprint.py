"""Tells whether play has gone on since a fight was last looked at."""

import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

# Whatever else has changed, play has gone on once one of these has.
_WATCHED = ("state", "round", "turns", "current_round", "called", "memory")


def of(fight: Mapping[str, Any], also: Iterable[str]) -> int:
    """Of a fight's fields, typed or as JSON. It is stored, so a new, empty field changes none."""
    watched = {name: fight.get(name) for name in (*_WATCHED, *also)}
    plain = msgspec.to_builtins(watched, str_keys=True)
    return zlib.crc32(msgspec.json.encode(_filled(plain), order="sorted"))


def _filled(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {name: kept for name, part in value.items() if (kept := _filled(part))}
