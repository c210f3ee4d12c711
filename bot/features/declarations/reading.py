"""What follows /ready."""

import re
from typing import NamedTuple

from bot.engine.scene import Scene
from bot.engine.who import naming
from bot.text.keywords import Word
from bot.text.vocabulary import means, pattern
from rules.screen import When

_KEYWORDS = (Word.OFF, Word.CANCEL, Word.LATE, Word.ALWAYS, Word.NOW)


class Asked(NamedTuple):
    who: str
    words: str
    # Of a standing order.
    when: When | None
    now: bool
    off: bool


def read(scene: Scene, text: str) -> Asked:
    """Keywords may stand before the name or after it. An exact name beats a keyword."""
    named, words = naming.who_and_rest(scene, text)
    keyword, found = pattern(*_KEYWORDS), list[str]()
    while len(found) < 2 and not _starts_a_name(scene, named):
        if not (first := re.fullmatch(rf"({keyword}),?(?: (.*))?", named, re.I)):
            break
        found, named = [*found, first[1]], first[2] or ""
    while len(found) < 2 and not naming.is_a_name(scene, named):
        if not (last := re.fullmatch(rf"(.*?),? ({keyword})", named, re.I)):
            break
        found, named = [*found, last[2]], last[1]
    if found and not named and means(words, Word.OFF, Word.CANCEL):
        found, words = [*found, words], ""

    def has(*wanted: Word) -> bool:
        return any(means(typed, *wanted) for typed in found)

    when = When.LATE if has(Word.LATE) else When.ALWAYS if has(Word.ALWAYS) else None
    return Asked(named, words, when, has(Word.NOW), has(Word.OFF, Word.CANCEL))


def is_conditional(words: str) -> bool:
    return bool(re.match(rf"\W*{pattern(Word.IF)}\b", words.replace("_", " "), re.I))


def _starts_a_name(scene: Scene, text: str) -> bool:
    """As in Late Knight 2."""
    return naming.is_a_name(scene, text) or naming.is_a_name(scene, text.rstrip("0123456789-– "))
