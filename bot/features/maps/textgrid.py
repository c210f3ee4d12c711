"""A sketch in plain characters, for the terminal."""

from bot.features.maps.sketch import Sketch, Token, initials
from rules.creatures import Side
from rules.places.grid import COLUMNS, Cell, covered


def text_grid(sketch: Sketch) -> str:
    """The party in round brackets and foes in square ones, over `#` for walls and `~` for areas."""
    short = initials(token.kind for token in sketch.tokens)
    marks = {cell: "~" for area in sketch.areas for cell in covered(area.boxes)}
    marks |= dict.fromkeys(covered(sketch.walls), "###")
    for token in sorted(sketch.tokens, key=lambda token: not token.down):
        marks |= dict.fromkeys(token.box.cells(), _mark(token, short[token.kind]))
    columns, rows = range(sketch.grid.columns), range(sketch.grid.rows)
    table = [["", *COLUMNS[: len(columns)]]]
    table += [[str(r + 1), *(marks.get(Cell(c, r), "·") for c in columns)] for r in rows]
    widths = [max(2, *map(len, column)) for column in zip(*table, strict=True)]
    lines = [" ".join(map(str.center, row, widths)).rstrip() for row in table]
    areas = [f"~ {area.name} {area.boxes[0].name}" for area in sketch.areas]
    key = ", ".join([*(f"{pair} {kind}" for kind, pair in short.items()), *areas])
    return "\n".join(filter(None, [*lines, key, sketch.footnote]))


def _mark(token: Token, pair: str) -> str:
    label = f"{'†' * token.down}{pair}{token.number or ''}{'?' * token.hidden}"
    return f"({label})" if token.side is Side.PARTY else f"[{label}]"
