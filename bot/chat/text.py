"""Text that no platform has shaped yet.

Our own words are templates, in which `*bold*` and `/commands` mean something. Users' words only
ever fill a `{}`, so they stay plain whatever they contain.
"""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum
from functools import cache
from typing import NamedTuple

# Room in one message, in UTF-16 units. Telegram's 4,096 is the tightest; the rest is for the hint.
MESSAGE = 3600


class Style(StrEnum):
    PLAIN = ""
    BOLD = "b"
    COMMAND = "c"
    MENTION = "m"
    TIME = "t"
    PRIVATE_CHAT = "p"


class Span(NamedTuple):
    style: Style
    text: str
    ref: str = ""


Text = list[Span]

_NEWLINE = Span(Style.PLAIN, "\n")
_MARKUP = re.compile(r"(\{\}|\*|(?<![\w}/])/[a-z]+\b)")


class Refusal(Exception):
    """Why an input changes nothing, and what to do instead."""

    def __init__(self, template: str, *values: object) -> None:
        self.text = say(template, *values)
        super().__init__(plain(self.text))


def say(template: str, *values: object) -> Text:
    text: Text = []
    remaining = iter(values)
    for span in _parse(template):
        if span.text != "{}":
            text.append(span)
        elif isinstance(value := next(remaining), list):
            text += value
        else:
            text.append(value if isinstance(value, Span) else Span(span.style, str(value)))
    return text


@cache
def _parse(template: str) -> tuple[Span, ...]:
    spans, style = [], Style.PLAIN
    for place, piece in enumerate(_MARKUP.split(template)):
        is_markup = place % 2
        if is_markup and piece == "*":
            style = Style.PLAIN if style else Style.BOLD
        elif is_markup and piece != "{}":
            spans.append(command(piece[1:]))
        elif piece:
            spans.append(Span(style, piece))
    return tuple(spans)


def command(name: str) -> Span:
    return Span(Style.COMMAND, name)


def mention(user: str, name: str) -> Span:
    return Span(Style.MENTION, name, user)


def moment(at: float) -> Span:
    """Shown in each reader's own zone, where the platform can."""
    when = datetime.fromtimestamp(at, UTC)
    return Span(Style.TIME, f"{when:%a} {when.day} {when:%b %H:%M} UTC", str(int(at)))


PRIVATE_CHAT = Span(Style.PRIVATE_CHAT, "a private chat with me")


def join(texts: Iterable[Text], between: str = "\n") -> Text:
    joined: Text = []
    gap = Span(Style.PLAIN, between)
    for place, text in enumerate(texts):
        joined += [gap, *text] if place else text
    return joined


def plain(text: Text, prefix: str = "/") -> str:
    return "".join(prefix + s.text if s.style is Style.COMMAND else s.text for s in text)


def size(text: Text) -> int:
    """Counting one more for each span, which covers a prefix or a line break."""
    return len("".join([span.text for span in text]).encode("utf-16-le")) // 2 + len(text) + 1


def clip(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"


def fit(lines: list[Text], room: int) -> list[Text]:
    """As many of the first lines as there is room for, and a count of the rest."""
    for count, line in enumerate(lines):
        room -= size(line)
        if room < 0:
            return [*lines[:count], say("… and {} more", len(lines) - count)]
    return lines


def pack(lines: list[Text]) -> list[Text]:
    """The lines in as few messages as hold them."""
    messages: list[Text] = []
    room = 0
    for line in (piece for whole in lines for piece in _cut(whole)):
        if size(line) > room:
            messages.append(list(line))
            room = MESSAGE
        else:
            messages[-1] += [_NEWLINE, *line]
        room -= size(line)
    return messages


def split(text: Text) -> list[Text]:
    """One long text as several messages, broken between lines."""
    if size(text) <= MESSAGE:
        return [text]
    lines: list[Text] = [[]]
    for span in text:
        first, *rest = span.text.split("\n")
        lines[-1].append(span._replace(text=first))
        lines += [[span._replace(text=piece)] for piece in rest]
    return pack(lines)


def _cut(line: Text) -> list[Text]:
    if size(line) <= MESSAGE:
        return [line]
    words, step = plain(line), MESSAGE // 2 - 2
    return [say("{}", words[start : start + step]) for start in range(0, len(words), step)]
