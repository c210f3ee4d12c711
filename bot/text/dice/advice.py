"""Our spelling for what was typed another way. None is offered until it has been read back."""

import re
from collections.abc import Callable
from typing import TypeVar

from bot.text.spans import Refusal, clip

# More mistakes than this in one command are not worth the search.
_TRIES = 12
T = TypeVar("T")


class Advice(Refusal):
    """`old` could be spelt as one of `new`, and `worded` says so. `piece` is the part at fault."""

    def __init__(
        self, old: str, new: list[str], worded: Callable[[str], Refusal], piece: str = ""
    ) -> None:
        self.old, self.new, self.worded, self.piece = old, new, worded, piece or old
        super().__init__("{}", _worded(self.piece, new, worded).text)

    def mended(self, text: str) -> list[str]:
        found = re.search(r"[\s,;:]*".join(map(re.escape, self.old.split())), text)
        return [text[: found.start()] + new + text[found.end() :] for new in self.new if found]


def checked(read: Callable[[str], T], text: str) -> T:
    """Reads the text. Any advice is then the whole of it, with every mistake mended."""
    try:
        return read(text)
    except Advice as advice:
        waiting, accepted = advice.mended(text), list[str]()
        for _ in range(_TRIES):
            if not waiting or len(accepted) == 2:
                break
            try:
                read(spelling := waiting.pop(0))
                accepted.append(spelling)
            except Advice as further:
                # Each first reading keeps one spelling, so that neither crowds out the other.
                waiting[:0] = further.mended(spelling)[:1]
            except Refusal:
                continue
        raise _worded(advice.piece, accepted, advice.worded) from None


def cannot_read(piece: str) -> Refusal:
    return Refusal(
        "I cannot read “{piece}” as dice. Try 2d6+3, d20 adv or 4d6kh3; "
        "`/help roll` has more. A comment can go in quotes.",
        piece=clip(piece, 50),
    )


def _worded(typed: str, spellings: list[str], worded: Callable[[str], Refusal]) -> Refusal:
    if len(spellings) == 2:
        return Refusal(
            "Rollers disagree on “{piece}”. Here, say {one} or {other}.",
            piece=clip(typed, 50),
            one=spellings[0],
            other=spellings[1],
        )
    return worded(spellings[0]) if spellings else cannot_read(typed)
