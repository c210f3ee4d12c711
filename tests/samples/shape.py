"""All that gives stored bytes their meaning: names, tags, places, defaults, choices and bounds.

uv run python -m tests.samples.shape > tests/samples/format-N/shape.txt
"""

from enum import Enum

import msgspec
from msgspec import NODEFAULT, inspect

from bot.chat import Post
from bot.engine.state import Table
from bot.engine.undo.history import Snapshot
from bot.features.maps.sketch import Sketch
from bot.features.monsters.bestiary import _Stored
from bot.features.roster.saves import Saved
from bot.features.transfer.file import Export
from rules.memory import KINDS

STORED = {
    "table": Table,
    "step": Snapshot,
    "post": Post,
    "sketch": Sketch,
    "monster": _Stored,
    "save": Saved,
    "export": Export,
} | {f"memory of {system}": kind for system, kind in sorted(KINDS.items())}
BOUNDS = ("ge", "gt", "le", "lt", "min_length", "max_length", "pattern")


def facts():
    """A type is described where it is first met, and elsewhere pointed to. None is named."""
    first = {}
    for path, kind in STORED.items():
        yield from _describe(path, inspect.type_info(kind), first)


def _describe(path, kind, first):
    if cls := getattr(kind, "cls", None):
        if cls in first:
            yield f"{path} is as {first[cls]}"
            return
        first[cls] = path
    match kind:
        case inspect.Metadata():
            yield from _describe(path, kind.type, first)
        case inspect.UnionType():
            for one in kind.types:
                tag = getattr(one, "tag", None)
                yield from _describe(f"{path}<{tag}>" if tag else path, one, first)
        case inspect.EnumType():
            yield from (f"{path} may be {member.value!r}" for member in kind.cls)
        case inspect.StructType() | inspect.DataclassType() | inspect.NamedTupleType():
            yield from _fields(path, kind, first)
        case inspect.DictType():
            yield from _describe(f"{path}.key", kind.key_type, first)
            yield from _describe(f"{path}.*", kind.value_type, first)
        case inspect.CollectionType():
            yield from _describe(f"{path}[]", kind.item_type, first)
        case inspect.TupleType():
            for place, item in enumerate(kind.item_types):
                yield from _describe(f"{path}[{place}]", item, first)
        case inspect.NoneType():
            pass
        case _:
            yield f"{path} is {type(kind).__name__.removesuffix('Type').lower()}"
    for bound in BOUNDS:
        if (value := getattr(kind, bound, None)) is not None:
            yield f"{path} {bound} {value}"


def _fields(path, kind, first):
    by_place = isinstance(kind, inspect.NamedTupleType) or getattr(kind, "array_like", False)
    for place, field in enumerate(kind.fields):
        where = f"{path}[{place}]" if by_place else f"{path}.{field.encode_name}"
        if (default := field.default) is not NODEFAULT:
            default = default.value if isinstance(default, Enum) else default
            yield f"{where} = {msgspec.json.encode(default).decode()}"
        yield from _describe(where, field.type, first)


if __name__ == "__main__":
    print(*facts(), sep="\n")
