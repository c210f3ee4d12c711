"""The pictures under a table's maps: fields of its hash that only a drawing reads.

There they are committed, moved, backed up and erased with the table.
"""

from bot.store import keys
from bot.store.connection import Connection

# The latest, and those that an undo or two would bring back.
KEPT = 3


async def load(redis: Connection, table: str, id: str) -> bytes | None:
    found: bytes | None = await redis.ask("HGET", keys.of("table", table), f"backdrop:{id}")
    return found


async def adding(redis: Connection, table: str, id: str, picture: bytes) -> dict[str, bytes | None]:
    """The fields to commit. None takes one away."""
    listed = await redis.ask("HGET", keys.of("table", table), "backdrops") or b""
    ids = [*(other for other in listed.decode().split() if other != id), id]
    return {
        **{f"backdrop:{old}": None for old in ids[:-KEPT]},
        f"backdrop:{id}": picture,
        "backdrops": " ".join(ids[-KEPT:]).encode(),
    }
