"""How a move is written into the log."""

from itertools import groupby
from typing import NamedTuple

from bot.text.spans import clip

ENTRY = 20_000
SETUP, BETWEEN_FIGHTS = "setup", "over"

# An entry is its time and then its lines. Two control characters, which no one's words can hold,
# begin the line that names a chapter, and a line that only says who took a turn.
CHAPTER, TURN = "\x1e", "\x1f"


class Told(NamedTuple):
    at: int
    # A round's number, or one of the two names above. The first release did not record it.
    chapter: str
    words: str
    is_a_turn: bool = False


def entry(lines: list[Told]) -> str:
    written = []
    for chapter, told in groupby(lines, lambda line: line.chapter):
        written.append(CHAPTER + chapter)
        written += [TURN * line.is_a_turn + _harmless(line.words) for line in told]
    return f"{lines[0].at} " + clip("\n".join(written), ENTRY)


def _harmless(words: str) -> str:
    return words.replace(CHAPTER, "").replace(TURN, "")
