"""Durations, hours of the day and time zones."""

import re

from bot.common.quiet_hours import QuietHours
from bot.text import vocabulary, zones
from bot.text.keywords import Word
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS, did_you_mean, fold, tidy
from bot.text.vocabulary import pattern

LONGEST = 365 * 86400
_DAY = 24 * 60
_UNITS = {
    Word.SECONDS: 1,
    Word.MINUTES: 60,
    Word.HOURS: 3600,
    Word.DAYS: 86400,
    Word.WEEKS: 604800,
}
_AMOUNT = r"\d{1,9}(?:[.,]\d{1,3})?"
_PART = rf"({_AMOUNT})\s*([^\W\d]+)"


def any_duration() -> str:
    """A pattern for a length of time, in the words of the table's language."""
    return rf"(?:{_AMOUNT}\s*{pattern(*_UNITS)}(?![^\W\d])\s*){{1,5}}"


def duration(text: str) -> int:
    typed = fold(tidy(text))
    parts = re.findall(_PART, typed)
    if typed.isdigit():
        raise Refusal(
            "I cannot read “{number}” as a length of time. Did you mean {number}h or {number}d?",
            number=clip(typed, 30),
        )
    if not parts or re.sub(rf"{_PART}|\s|,|\.$|{pattern(Word.AND)}", "", typed):
        raise Refusal(
            "I cannot read “{text}” as a length of time. Try 90m, 12h or 2 days.",
            text=clip(text, 30),
        )
    seconds = round(sum(float(count.replace(",", ".")) * _unit(unit) for count, unit in parts))
    if not 0 < seconds <= LONGEST:
        raise Refusal("A length of time goes from 1 second to 365 days.")
    return seconds


def quiet_hours(text: str, known_zone: str | None) -> QuietHours:
    text = tidy(text)
    for word, hour in ((Word.MIDNIGHT, "00:00"), (Word.NOON, "12:00")):
        text = re.sub(rf"\b{pattern(word)}\b", hour, text, flags=re.I)
    clock = rf"(\d{{1,2}})(?:[:.h]?(\d\d))?\s*(?:(?:([ap])\.?m\b\.?)|{pattern(Word.OCLOCK)}\b)?"
    to = rf"(?:[{MINUS}]|{pattern(Word.TO, Word.UNTIL)})"
    found = re.search(
        rf"(?:\b{pattern(Word.FROM)} )?(?<![\d+:]){clock}\s*{to}\s*{clock}(?![\w:])", text, re.I
    )
    if not found:
        raise Refusal("Give your hours and zone, as in `/quiet 23-08 Europe/Berlin`.")
    start, end = _night(found.groups()[:3], found.groups()[3:])
    if start == end:
        raise Refusal("Quiet hours must end at another time than they start. For days off, /away.")
    place = tidy(f"{text[: found.start()]} {text[found.end() :]}").strip(" ,")
    if not place and not known_zone:
        raise Refusal("Add your time zone or nearest big city, as in `/quiet 23-08 Europe/Berlin`.")
    return QuietHours(start, end, zone(place or known_zone or ""))


def zone(text: str) -> str:
    return zones.named(text)


def _unit(typed: str) -> int:
    for word, seconds in _UNITS.items():
        if vocabulary.means(typed, word):
            return seconds
    raise Refusal(
        "I do not know the unit “{unit}”.{hint} Try 90m, 12h or 2 days.",
        unit=clip(typed, 30),
        hint=did_you_mean(typed, ("minutes", "hours", "days", "weeks")),
    )


def _night(first: tuple[str, ...], last: tuple[str, ...]) -> tuple[int, int]:
    """Where only one end says am or pm, the other is read so as to make the hours fewer."""
    starts, ends = _readings(*first), _readings(*last)
    if first[2] or last[2]:
        spells = [(start, end) for start in starts for end in ends]
        return min(spells, key=lambda spell: (spell[1] - spell[0]) % _DAY or _DAY)
    if len(starts) > 1 and len(ends) > 1 and starts[0] > ends[0] and not (first[1] and last[1]):
        raise Refusal(
            "Is that from {hour} at night? Say {hour}pm or {hour}am, or use the 24-hour clock.",
            hour=first[0],
        )
    return starts[0], ends[0]


def _readings(hour: str, minute: str | None, half: str | None) -> list[int]:
    hours, minutes = int(hour), int(minute or 0)
    if minutes > 59 or hours > (12 if half else 24):
        raise Refusal("{time} is not a time of day.", time=f"{hour}:{minutes:02}")
    if half:
        return [(hours % 12 + (12 if half.lower() == "p" else 0)) * 60 + minutes]
    as_written = hours % 24 * 60 + minutes
    on_either_clock = 0 < hours <= 12 and not hour.startswith("0")
    return [as_written, (as_written + _DAY // 2) % _DAY] if on_either_clock else [as_written]
