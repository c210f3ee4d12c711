"""Text that no platform has shaped yet.

Our own words are templates, in which `*bold*`, `/commands` and examples in backticks mean
something. Users' words only ever fill a `{place}`, so they stay plain whatever they contain, and
on the line where we put them. Words that keep their own lines go through `quoted`.

A template is a whole sentence, looked up in the language being spoken. One with no words of its
own may number its places by order, as `{}`.
"""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from bot.text import language

# Room in one message, in UTF-16 units. Telegram's 4,096 is the tightest; the rest is for the hint.
MESSAGE = 3600


class Style(StrEnum):
    PLAIN = ""
    BOLD = "b"
    COMMAND = "c"
    MENTION = "m"
    TIME = "t"
    PRIVATE_CHAT = "p"
    # A command with its arguments, less the prefix. A tap copies it, and does not send it.
    EXAMPLE = "e"
    # A time that reads well as "in 3 hours" or "3 hours ago", where the platform can show that.
    AGO = "r"
    # No words: its `ref` is "open" or "close", around lines that a platform may fold away.
    FOLD = "f"


class Span(Struct, frozen=True, array_like=True, gc=False):
    style: Style
    text: str
    ref: str = ""

    def saying(self, words: str) -> "Span":
        return Span(self.style, words, self.ref)


Text = list[Span]

_NEWLINE = Span(Style.PLAIN, "\n")
_MARKUP = re.compile(r"(\{\w*\}|\*|`/[^`]+`|(?<![\w}/])/[a-z]+\b)")
_PLACE = re.compile(r"\{(\w+)\}")
# Every kind of line break, other controls, and what would turn the line's direction round.
_BREAKS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
# Also letters and symbols that every font draws as a gap.
_GAPS = re.compile("[\\s\u115f\u1160\u2800\u3164\uffa0\U0001d159\u200b\u2060\ufeff]+")
QUOTE_MARK = "│ "
_OUR_MARKS = re.compile(r"^\W*[🎲🎯💬│][\s\ufe0f]*")
# As gettext itself joins a context to its message.
_IN_CONTEXT = "\x04"
_PREFIXED = (Style.COMMAND, Style.EXAMPLE)


class Refusal(Exception):
    """Why an input changes nothing, and what to do instead."""

    def __init__(self, template: str, *values: object, **places: object) -> None:
        self.text = say(template, *values, **places)
        super().__init__(plain(self.text))


def say(template: str, *values: object, **places: object) -> Text:
    return _fill(_parse(template, language.current()), values, places)


def say_n(one: str, several: str, n: int, /, **places: object) -> Text:
    """In the form that the language has for `n`, which also fills `{n}`."""
    # Russian's singular also goes with 21, but not with a list of 21 names.
    form = n if "{n}" in several else min(n, 2)
    template = language.catalogue(language.current()).ngettext(one, several, form)
    return _fill(_parse(template, language.ENGLISH), (), {"n": n} | places)


def phrase(template: str, /, **places: object) -> str:
    """For where there is no styling: a button, a toast, a note in brackets."""
    return plain(say(template, **places)) if places else _fixed(template, language.current())


@lru_cache(2048)
def _fixed(template: str, spoken: str) -> str:
    return plain(say(template))


def phrase_n(one: str, several: str, n: int, /, **places: object) -> str:
    return plain(say_n(one, several, n, **places))


def marked_up(worded: str) -> Text:
    """Words of ours that are already in the language being spoken."""
    return _fill(_parse(worded, language.ENGLISH), (), {})


def N_(template: str) -> str:
    """Marks a template for the catalogues. It is looked up when it is said."""
    return template


def NC_(context: str, template: str) -> str:
    """The same for a short word that has several senses, or a gender. `context` says which."""
    return f"{context}{_IN_CONTEXT}{template}"


def _fill(spans: tuple[Span, ...], values: tuple[object, ...], places: dict[str, object]) -> Text:
    text: Text = []
    for span in spans:
        if not span.ref:
            text += [span]
        elif span.style is Style.EXAMPLE:
            text += [example(_PLACE.sub(lambda place: str(places[place[1]]), span.text))]
        else:
            if span.text == "{}":
                value, values = values[0], values[1:]
            else:
                value = places.get(span.ref, span.text)
            match value:
                case list():
                    text += value
                case Span(Style.PRIVATE_CHAT):
                    text += [value.saying(phrase(value.text))]
                case Span():
                    text += [value]
                case _:
                    text += [Span(span.style, _on_one_line(str(value)))]
    return text


def _on_one_line(words: str) -> str:
    return words if words.isprintable() else _BREAKS.sub(" ", words)


def unmarked(name: str) -> str:
    """A name can begin a line, so it must not begin as our rolls and quotes do."""
    return _OUR_MARKS.sub("", name)


def quoted(who: str, words: str) -> Text:
    """Someone's own words, marked so that none of their lines can pass for one of ours."""
    # A run of spaces could push what follows it to the start of a line on the screen.
    lines = [_GAPS.sub(" ", _on_one_line(line)).strip() for line in words.splitlines()]
    lead, lines = say("💬 *{}*:", who), list(filter(None, lines))
    if len(lines) == 1:
        return [*lead, Span(Style.PLAIN, f" {lines[0]}")]
    return [*lead, Span(Style.PLAIN, "".join(f"\n{QUOTE_MARK}{line}" for line in lines))]


@lru_cache(8192)
def _parse(template: str, spoken: str) -> tuple[Span, ...]:
    """A span with a `ref` is still to be filled in."""
    spans, style = [], Style.PLAIN
    pieces = _MARKUP.split(template and _translated(template, spoken))
    for place, piece in enumerate(pieces):
        if not place % 2:
            spans += [Span(style, piece)] if piece else []
        elif piece == "*":
            style = Style.PLAIN if style else Style.BOLD
        elif piece[0] == "{":
            spans.append(Span(style, piece, piece[1:-1] or piece))
        elif piece[0] == "`":
            spans.append(Span(Style.EXAMPLE, piece[2:-1], piece))
        else:
            spans.append(command(piece[1:]))
    return tuple(spans)


def _translated(template: str, spoken: str) -> str:
    context, _, english = template.rpartition(_IN_CONTEXT)
    catalogue = language.catalogue(spoken)
    return catalogue.pgettext(context, english) if context else catalogue.gettext(english)


def example(typed: str) -> Span:
    return Span(Style.EXAMPLE, _on_one_line(typed))


def command(name: str) -> Span:
    return Span(Style.COMMAND, name)


def mention(user: str, name: str) -> Span:
    return Span(Style.MENTION, _on_one_line(name), user)


def moment(at: float) -> Span:
    """Shown in each reader's own zone, where the platform can."""
    return Span(Style.TIME, _date(int(at) // 60, language.current(), language.zone()), str(int(at)))


def local_time(at: float) -> datetime:
    return datetime.fromtimestamp(at, ZoneInfo(language.zone()) if language.zone() else UTC)


@lru_cache(256)
def _date(minute: int, spoken: str, zone: str) -> str:
    when = local_time(60 * minute)
    # From the catalogue: Babel would load 4 MB of locale data for these few words.
    weekday = phrase("Mon Tue Wed Thu Fri Sat Sun").split()[when.weekday()]
    month = phrase("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[when.month - 1]
    day = phrase(
        NC_("a date", "{weekday} {day} {month}"), weekday=weekday, day=when.day, month=month
    )
    name = when.tzname() or ""
    return f"{day} {when:%H:%M} {'UTC' * name.startswith(('+', '-'))}{name}"


def relative(at: float) -> Span:
    return replace(moment(at), style=Style.AGO)


def folded(text: Text) -> Text:
    return [Span(Style.FOLD, "", "open"), *text, Span(Style.FOLD, "", "close")]


PRIVATE_CHAT = Span(Style.PRIVATE_CHAT, N_("a private chat with me"))


def join(texts: Iterable[Text], between: str = "\n") -> Text:
    joined: Text = []
    gap = Span(Style.PLAIN, between)
    for place, text in enumerate(texts):
        joined += [gap, *text] if place else text
    return joined


def plain(text: Text, prefix: str = "/") -> str:
    return "".join([prefix + s.text if s.style in _PREFIXED else s.text for s in text])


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
            return [*lines[:count], say("… and {n} more", n=len(lines) - count)]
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
        lines[-1].append(span.saying(first))
        lines += [[span.saying(piece)] for piece in rest]
    return pack(lines)


def _cut(line: Text) -> list[Text]:
    if size(line) <= MESSAGE:
        return [line]
    words, step = plain(line), MESSAGE // 2 - 2
    return [
        [Span(Style.PLAIN, words[start : start + step])] for start in range(0, len(words), step)
    ]


def unmentioned(text: Text) -> Text:
    return [Span(Style.PLAIN, s.text) if s.style is Style.MENTION else s for s in text]
