"""The one place that knows earlier stored formats. It turns their JSON into today's.

Each area of change is a file with an `Area` in it, listed in `_AREAS`.

The format's number rises whenever an older release would lose something by opening what a newer
one wrote, even one added field. A table is migrated with all its undo steps, in the commit of the
first input that it meets; a saved encounter, a waiting post and an export as they are read. A newer
format is refused, except that what can be read of a waiting post is sent.

`tests/samples/` holds what each release stored, and how it played on. Never rewrite a sample.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgspec

from bot.engine.migration import (
    actions,
    cards,
    detours,
    dice,
    intents,
    names,
    packing,
    saves,
    stats,
    steps,
    systems,
)
from bot.engine.migration.area import Area, Json, OldTable

FORMAT = 2
_OLDEST = 1
_TODAYS = b'{"format":%d,' % FORMAT

# In order. The first and the last let those between see the fight that a detour holds.
_AREAS: tuple[Area, ...] = (
    detours.Unfold(),
    cards.Cards(),
    saves.Saves(),
    systems.Systems(),
    names.Names(),
    dice.Dice(),
    actions.Actions(),
    intents.Intents(),
    stats.StatsInOnePlace(),
    detours.Fold(),
)


class Unreadable(Exception):
    """Stored by a newer whosup, or damaged. It must be left as it is."""


class Newer(Unreadable):
    def __init__(self, format: int) -> None:
        super().__init__(f"it has format {format}, and this whosup reads up to {FORMAT}")
        self.format = format


def can_read(format: int) -> bool:
    """A backup's records are restored as they are, and each is migrated when it is next used."""
    return _OLDEST <= format <= FORMAT


def is_current(stored: bytes) -> bool:
    """At a glance. All that we write begins with its format."""
    return stored.startswith(_TODAYS)


def marked(encoded: bytes) -> bytes:
    """A JSON object that has no format of its own, with today's."""
    return _TODAYS + encoded[1:]


def table(doc: bytes, packed: Mapping[int, bytes]) -> tuple[bytes, dict[int, bytes]]:
    """The document, and the undo steps that must be stored with it. A damaged step stays so."""
    with _reading():
        if (old := _if_old(doc)) is None:
            return doc, {}
        whole = OldTable(old, steps.readable(packed))
        for area in _AREAS:
            area.table(whole)
        return _encode(old), {
            number: packing.pack(msgspec.json.encode(step)) for number, step in whole.steps.items()
        }


def document(doc: bytes) -> bytes:
    """Only to be read: stored without its steps, it would leave them behind."""
    return doc if is_current(doc) else table(doc, {})[0]


def export(file: bytes) -> bytes:
    with _reading():
        if (old := _if_old(file)) is None:
            return file
        for area in _AREAS:
            area.export(old)
        return _encode(old)


def save(saved: bytes) -> bytes:
    """All else in a profile is a table's name or a time."""
    with _reading():
        if (old := _if_old(saved)) is None:
            return saved
        for area in _AREAS:
            area.save(old)
        return _encode(old)


def post(body: bytes) -> bytes:
    """One that waits in an outbox. Format 1 gave them no number."""
    if body.startswith(b'{"format":'):
        return body
    with _reading():
        old = msgspec.json.decode(body, type=Json)
        for area in _AREAS:
            area.post(old)
        return _encode(old)


class _Header(msgspec.Struct):
    format: int


def _if_old(stored: bytes) -> Json | None:
    if is_current(stored):
        return None
    format = msgspec.json.decode(stored, type=_Header, strict=False).format
    if format > FORMAT:
        raise Newer(format)
    if format < _OLDEST:
        raise Unreadable("its format is unknown")
    return None if format == FORMAT else msgspec.json.decode(stored, type=Json)


def _encode(migrated: Json) -> bytes:
    migrated.pop("format", None)
    return msgspec.json.encode({"format": FORMAT} | migrated)


@contextmanager
def _reading() -> Iterator[None]:
    """An area may take old JSON to be well formed, though an export can hold anything."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable(f"it is damaged: {error}") from error
