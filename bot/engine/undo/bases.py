"""Steps are much alike, so each is packed against a base: an earlier game that the table keeps."""

from bot.engine.migration import packing
from bot.engine.state import Step, Table

# Fewer steps would not pay for one, and a larger game is beyond what zlib looks back on.
_FROM_STEPS, _UP_TO_BYTES = 10, 5000


def of(table: Table, step: Step) -> bytes:
    for first in reversed(table.bases):
        if first <= step.number:
            return packing.unpack(table.bases[first])
    return b""


def renew(table: Table, step: Step, game: bytes) -> None:
    """Before a new step, and with none to redo. One is dropped only when no step needs it."""
    latest = max(table.bases, default=0)
    is_worth_it = len(table.steps) >= _FROM_STEPS and len(game) <= _UP_TO_BYTES
    if is_worth_it and all(other.number >= latest for other in table.steps):
        kept = {latest: table.bases[latest]} if latest else {}
        table.bases = kept | {step.number: packing.pack(game)}
