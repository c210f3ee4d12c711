"""Durations, hours of the day and time zones."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.chat.quiet import QuietHours
from bot.chat.text import Refusal, clip
from bot.parsing.words import MINUS, did_you_mean, fold, tidy

LONGEST = 365 * 86400
_UNITS = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds",
        60: "m min mins minute minutes",
        3600: "h hr hrs hour hours",
        86400: "d day days",
        604800: "w wk wks week weeks",
    }.items()
    for name in names.split()
}
_PART = r"(\d{1,9}(?:[.,]\d{1,3})?)\s*([a-z]+)"
_UNIT = "|".join(sorted(_UNITS, reverse=True))
DURATION = rf"(?:\d{{1,9}}(?:[.,]\d{{1,3}})?\s*(?:{_UNIT})(?![a-z])\s*){{1,5}}"
_HOUR = r"(\d{1,2})(?:[:.]?(\d\d))?\s*(am|pm|h)?"
_HOURS = re.compile(rf"(?:from )?{_HOUR}\s*(?:[{MINUS}]|to|until)\s*{_HOUR}(?![\w:])", re.I)


def duration(text: str) -> int:
    typed = fold(tidy(text))
    parts = re.findall(_PART, typed)
    if not parts or re.sub(rf"{_PART}|\s|,|and", "", typed):
        guess = (
            f"Did you mean {typed}h or {typed}d?" if typed.isdigit() else "Try 90m, 12h or 2 days."
        )
        raise Refusal("I cannot read “{}” as a length of time. {}", clip(text, 30), guess)
    for _, unit in parts:
        if unit not in _UNITS:
            hint = did_you_mean(unit, ("minutes", "hours", "days", "weeks"))
            raise Refusal(
                "I do not know the unit “{}”.{} Try 90m, 12h or 2 days.", clip(unit, 30), hint
            )
    seconds = round(sum(float(count.replace(",", ".")) * _UNITS[unit] for count, unit in parts))
    if not 0 < seconds <= LONGEST:
        raise Refusal("A length of time goes from 1 second to 365 days.")
    return seconds


def quiet_hours(text: str, known_zone: str | None) -> QuietHours:
    text = tidy(text)
    found = _HOURS.search(text)
    if not found:
        raise Refusal("Give your hours and zone, as in /quiet 23-08 Europe/Berlin.")
    start, end = _minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])
    if start == end:
        raise Refusal("Quiet hours must end at another time than they start. For days off, /away.")
    place = (text[: found.start()] + text[found.end() :]).strip(" ,")
    if not place and not known_zone:
        raise Refusal("Add your time zone or nearest big city, as in /quiet 23-08 Europe/Berlin.")
    return QuietHours(start, end, zone(place or known_zone or ""))


def zone(text: str) -> str:
    typed = fold(text).replace(" ", "_")
    if offset := re.fullmatch(rf"(?:utc|gmt)?_?([{MINUS}+])0?(\d{{1,2}})(?::?00)?", typed):
        # The Etc zones have their signs the other way round.
        typed = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    zones = _zones()
    if typed in zones:
        return zones[typed]
    hint = did_you_mean(typed, zones).removeprefix(" Did you mean ").removesuffix("?")
    guess = f"Did you mean {zones[hint]}?" if hint else "Name a big city, as in Europe/Berlin."
    raise Refusal("I do not know the time zone “{}”. {}", clip(text, 50), guess)


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    hours, minutes, half = int(hour), int(minute or 0), (half or "").lower()
    if minutes > 59 or hours > (12 if half in ("am", "pm") else 24):
        raise Refusal("{}:{} is not a time of day.", hour, f"{minutes:02}")
    if half in ("am", "pm"):
        hours = hours % 12 + (12 if half == "pm" else 0)
    return hours % 24 * 60 + minutes


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    cities = {fold(name.rpartition("/")[2]): name for name in names if not name.startswith("Etc/")}
    # EST and its like ignore daylight saving, which is never what a player means.
    common = {"est": "New_York", "edt": "New_York", "cst": "Chicago", "cdt": "Chicago"}
    common |= {"mst": "Denver", "mdt": "Denver", "pst": "Los_Angeles", "pdt": "Los_Angeles"}
    american = {short: f"America/{city}" for short, city in common.items()}
    return cities | {fold(name): name for name in names} | american
