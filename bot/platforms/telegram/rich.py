"""A rich message as plain text: a line for each block, list item and table row.

Kinds are told by their fields, so one that Telegram adds later still gives up its words.
"""

import re
from dataclasses import dataclass, field
from typing import Any

QUOTING = ("code", "pre", "blockquote", "expandable_blockquote", "pullquote")
# In reading order. A list's labels are left out, or `2.` before a foe would be taken for a count.
_PARTS = ("summary", "text", "expression", "blocks", "items", "caption", "cells", "credit")
_FIGURE = re.compile(r"\s*[-+−–]?\d")


@dataclass
class Reading:
    text: str = ""
    # The stretches that are set as a quote or as code.
    quoted: list[tuple[int, int]] = field(default_factory=list)
    # The words that stand for someone, and that user as Telegram gives them.
    mentions: list[tuple[str, Any]] = field(default_factory=list)


def read(message: object) -> Reading:
    """Empty, if it has no words or is of no shape that we know."""
    reading = Reading()
    try:
        _block(reading, message)
    except (TypeError, AttributeError, RecursionError):
        return Reading()
    reading.text = reading.text.rstrip()
    return reading


def _block(reading: Reading, block: Any) -> None:
    kind, start = block.get("type"), len(reading.text)
    if kind in ("heading", "divider") and reading.text.count("\n") > 1:
        # An empty line is what sets one stat block off from the next.
        reading.text += "\n"
    for name in _PARTS:
        if (part := block.get(name)) is None:
            continue
        if name in ("blocks", "items"):
            for inner in part:
                _block(reading, inner)
        elif name == "cells":
            _table(reading, [[cell.get("text", "") for cell in row] for row in part])
        elif name == "caption" and kind != "table":
            _block(reading, part)
        else:
            _words(reading, [part, "\n"])
    if kind in QUOTING:
        reading.quoted.append((start, len(reading.text)))


def _table(reading: Reading, rows: list[list[Any]]) -> None:
    if len(rows) == 2 and len(rows[0]) == len(rows[1]):
        above, below = (sum(map(_is_a_figure, row)) for row in rows)
        if not above and below > 1:
            # Figures under headings. Read across, each would follow the wrong label.
            rows = [[[label, ":"], value] for label, value in zip(*rows, strict=True)]
    for row in rows:
        for place, cell in enumerate(row):
            _words(reading, [" " * bool(place), cell])
        reading.text += "\n"


def _is_a_figure(cell: Any) -> bool:
    _words(alone := Reading(), cell)
    return bool(_FIGURE.match(alone.text))


def _words(reading: Reading, words: Any) -> None:
    if isinstance(words, str):
        reading.text += words.encode(errors="replace").decode()
    elif isinstance(words, list):
        for piece in words:
            _words(reading, piece)
    else:
        start = len(reading.text)
        for name in ("text", "alternative_text", "expression"):
            _words(reading, words.get(name, ""))
        if words.get("type") in QUOTING:
            reading.quoted.append((start, len(reading.text)))
        if user := words.get("user"):
            reading.mentions.append((reading.text[start:], user))
