"""Telling commands from chatter.

A command counts at the start of a line. A few count as a post's last word too. Within a sentence,
a quote or code, it is only a word.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from bot.parsing import slips

# These may close a paragraph of narration.
LAST_WORDS = ("go", "done", "ready")

_GAP = r"[\s\u200b\u200e\u200f\ufeff]"
_COMMAND = re.compile(
    rf"{_GAP}*(?P<prefix>[/!])\u2060?(?P<name>[a-z]+)(?:@(?P<bot>\w+))?(?![\w/@-])[.!,]*", re.I
)
_LAST_WORD = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bcf)(?<!\bvs)[.!?…。！？]"
    # Whatever closes the sentence's quotes or brackets, and any emoji.
    r"""["'“”‘’«»)\]*_~]*(?:\s*[\u2600-\u27bf\U0001f000-\U0001faff\ufe0f\u200d])*"""
    rf"\s+(?P<prefix>[/!])(?P<name>[a-z]+)(?:@(?P<bot>\w+))?[.!]?{_GAP}*\Z",
    re.I,
)
_TAIL = 120
# Looking for what a stranger meant is dear, and so many commands are refused in any case.
_GUESSES, _MOST = 40, 200
_QUOTES = re.compile(
    r"""```.*?(?:```|\Z)|`[^`]*`|„[^„“”]*[“”]|“[^“”]*”|«[^«»]*»|(?<!\S)"[^"]*(?<=\S)"(?!\w)"""
    r"|^[ \t]*>[^\n]*",
    re.S | re.M,
)
# Put before a command, it makes it a mere word. Like all that is unseen, it is dropped from names.
_MUFFLE = "\u2060"


class Order(NamedTuple):
    name: str
    # All that follows the name, later lines included.
    text: str


def name_of(text: str) -> str | None:
    found = _COMMAND.match(text)
    return found["name"].lower() if found else None


def addressee(text: str) -> str:
    """The bot that the opening command names, if it names one."""
    found = _COMMAND.match(text)
    return found["bot"] or "" if found else ""


def is_ours(name: str, rest: str, known: Collection[str]) -> bool:
    """Whether it is one of our commands, or was plainly meant to be."""
    return name in known or bool(slips.habit(name, rest) or slips.near_miss(name, known))


def orders(text: str, known: Collection[str]) -> list[Order]:
    """The commands in a message. One that is not ours counts only if it opens it, and alone."""
    text = text.strip()
    if not (opening := _COMMAND.match(text)) or "\n" in text:
        text = muffled(text, [quote.span() for quote in _QUOTES.finditer(text)])
    found: list[tuple[str, list[str]]] = []
    guesses = _GUESSES
    for line in text.splitlines():
        if command := _COMMAND.match(line):
            name, rest = command["name"].lower(), line[command.end() :]
            guesses -= name not in known
            is_meant = is_ours(name, rest, known) if guesses > 0 else name in known
            if is_meant or (command["bot"] and not found):
                found.append((name, [rest]))
                if len(found) > _MOST:
                    break
                continue
        if found:
            found[-1][1].append(line)
    if found:
        return [Order(name, "\n".join(lines).strip(" \t\xa0")) for name, lines in found]
    if opening:
        return [Order(opening["name"].lower(), text[opening.end() :].strip(" \t\xa0"))]
    last = _last_word(text)
    name = last["name"].lower() if last else ""
    closes = name in LAST_WORDS or (
        name not in known and slips.near_miss(name, known) in LAST_WORDS
    )
    return [Order(name, "")] if closes else []


def muffled(text: str, quoted: Iterable[tuple[int, int]]) -> str:
    """The text, with nothing in those stretches that counts as a command."""
    if not (stretches := sorted(quoted, reverse=True)):
        return text
    pieces, done, quoted_until = [], 0, 0
    for at in _prefixes(text):
        while stretches and stretches[-1][0] <= at:
            quoted_until = max(quoted_until, stretches.pop()[1])
        if at < quoted_until:
            pieces.append(text[done:at])
            done = at
    return _MUFFLE.join([*pieces, text[done:]])


def _prefixes(text: str) -> Iterator[int]:
    """Where each `/` or `!` stands that could begin a command."""
    at = 0
    for line in text.splitlines(keepends=True):
        if found := _COMMAND.match(line):
            yield at + found.start("prefix")
        at += len(line)
    last = _last_word(text)
    if last and not _COMMAND.match(text.rstrip().splitlines()[-1]):
        yield last.start("prefix")


def _last_word(text: str) -> re.Match[str] | None:
    return _LAST_WORD.search(text, max(0, len(text) - _TAIL))


def less_other_bots(text: str, is_us: Callable[[str], bool]) -> str:
    """The text without what it says to another bot by name."""
    if "@" not in text:
        return text
    lines = []
    for line in text.splitlines():
        if not (to := addressee(line)) or is_us(to):
            lines.append(line)
    text = "\n".join(lines)
    last = _last_word(text)
    return muffled(text, [last.span()]) if last and last["bot"] and not is_us(last["bot"]) else text
