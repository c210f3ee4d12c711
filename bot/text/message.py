"""Telling commands from chatter.

A command counts at the start of a line. A few count as a post's last word too. Within a sentence,
a quote or code, it is only a word; but no turn ends past one that may have been meant.
"""

import re
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from bot.text import slips

# These may close a paragraph of narration.
LAST_WORDS = ("go", "done", "ready")
# After one of these, it may be too late for a command that was passed over.
MOVING_ON = ("done", "ready", "skip", "pass", "next", "end", "away", "leave")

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
_ANYWHERE = re.compile(r"(?<![^\W_])(?<![/!?\u2060])[/!](?P<name>[a-z]+)(?![^\W_]|[/-])", re.I)
_TAIL = 120
# Looking for what a stranger meant is dear, and so many commands are refused in any case.
_GUESSES, _MOST = 40, 200
_QUOTES = re.compile(
    r"""```.*?(?:```|\Z)|(?<!\w)`[^`\n]*`|„[^„“”]*[“”]|(?<![A-Za-z])“[^“”]*”|«[^«»]*»"""
    r"""|(?<!\S)"[^"]*(?<=\S)"(?!\w)"""
    r"|^[ \t]*>[^\n]*",
    re.S | re.M,
)
# Put before a command, it makes it a mere word. Like all that is unseen, it is dropped from names.
_MUFFLE = "\u2060"


class ParsedCommand(NamedTuple):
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


def orders(text: str, known: Collection[str]) -> list[ParsedCommand]:
    """The commands in a message. One that is not ours counts only if it opens it, and alone."""
    return _read(text, known)[0]


def passed_over(text: str, known: Collection[str]) -> str:
    """A command within a sentence, in a message whose other commands move play on."""
    found, prose = _read(text, known)
    if not any(order.name in MOVING_ON for order in found):
        return ""
    return next((one[0] for one in _ANYWHERE.finditer(prose) if one["name"].lower() in known), "")


def _read(text: str, known: Collection[str]) -> tuple[list[ParsedCommand], str]:
    """The commands, and all of the message but their names."""
    text = text.strip()
    quotes = list(_QUOTES.finditer(text))
    found, prose = _unquoted(muffled(text, [quote.span() for quote in quotes]), known)
    # Marks that pair across lines may be strays, so beside a command they hide no other.
    sure = [q.span() for q in quotes if "\n" not in q[0] or q[0].startswith("```")]
    if found and len(sure) < len(quotes):
        return _unquoted(muffled(text, sure), known)
    return found, prose


def _unquoted(text: str, known: Collection[str]) -> tuple[list[ParsedCommand], str]:
    found, prose = _by_lines(text, known)
    last = _last_word(text)
    name = last["name"].lower() if last else ""
    closes = name in LAST_WORDS or (
        name not in known and slips.near_miss(name, known) in LAST_WORDS
    )
    opens_its_line = last is not None and "\n" in last[0].rstrip()
    is_late = any(order.name in (*MOVING_ON, name) for order in found)
    if last and closes and not opens_its_line and not is_late:
        before = text[: last.start("prefix")].rstrip()
        # A full stop after a command's own words is no part of them.
        is_a_command = _COMMAND.match(before.rpartition("\n")[2])
        found, prose = _by_lines(before.removesuffix(".") if is_a_command else before, known)
        return [*found, ParsedCommand(name, "")], prose
    if not found and (opening := _COMMAND.match(text)):
        return [ParsedCommand(opening["name"].lower(), text[opening.end() :].strip(" \t\xa0"))], ""
    return found, prose


def _by_lines(text: str, known: Collection[str]) -> tuple[list[ParsedCommand], str]:
    found: list[tuple[str, list[str]]] = []
    before: list[str] = []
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
        (found[-1][1] if found else before).append(line)
    read = [ParsedCommand(name, "\n".join(lines).strip(" \t\xa0")) for name, lines in found]
    return read, "\n".join([*before, *(order.text for order in read)])


def without_strays(text: str, quoted: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """A client pairs the backticks of I`m and That`s, and sets all between them as code."""
    return [
        (start, end)
        for start, end in quoted
        if not (text[start - 1 : start].isalpha() and text[start : start + 2].lstrip("`").islower())
    ]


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


def _prefixes(text: str) -> list[int]:
    """Where each `/` or `!` stands that could begin a command."""
    at, places = 0, set()
    for line in text.splitlines(keepends=True):
        if found := _COMMAND.match(line):
            places.add(at + found.start("prefix"))
        at += len(line)
    if last := _last_word(text):
        places.add(last.start("prefix"))
    within = list(_ANYWHERE.finditer(text))
    if any(one["name"].lower() in MOVING_ON for one in within):
        places.update(one.start() for one in within)
    return sorted(places)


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
