"""Hours of the day and time zones."""

from zoneinfo import ZoneInfo

import pytest

from bot.text import times, zones
from bot.text.language import speaking
from bot.text.spans import Refusal


def hours(text):
    start, end, zone = times.quiet_hours(text, None)
    return f"{start // 60}:{start % 60:02}-{end // 60}:{end % 60:02} {zone}"


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("CEST", "Europe/Berlin"),
        ("BST", "Europe/London"),
        ("msk", "Europe/Moscow"),
        ("МСК+4", "Etc/GMT-7"),
        ("UTC+5:30", "Asia/Kolkata"),
        ("GMT +5.5", "Asia/Kolkata"),
        ("+0545", "Asia/Kathmandu"),
        ("UTC−3", "Etc/GMT+3"),
        ("utc+02:00", "Etc/GMT-2"),
        ("UTC+0", "Etc/GMT+0"),
        ("Mumbai", "Asia/Kolkata"),
        ("India", "Asia/Kolkata"),
        ("São Paulo", "America/Sao_Paulo"),
        ("St. Petersburg", "Europe/Moscow"),
        ("(London time)", "Europe/London"),
        ("Port-au-Prince", "America/Port-au-Prince"),
        ("Etc/GMT-3", "Etc/GMT-3"),
        ("EST", "America/New_York"),
    ],
)
def test_zones(typed, zone):
    assert hours(f"23-08 {typed}") == hours(f"{typed} 23-08") == f"23:00-8:00 {zone}"


def test_every_zone_that_can_be_named_exists_and_names_itself():
    for zone in {*zones._zones().values(), *(z for some in zones._SEVERAL.values() for z in some)}:
        assert ZoneInfo(zone) and (zones.named(zone) == zone or zone.startswith("GMT"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("11-7am", "23:00-7:00"),
        ("11pm-7", "23:00-7:00"),
        ("1-9am", "1:00-9:00"),
        ("9-5pm", "9:00-17:00"),
        ("12-8am", "0:00-8:00"),
        ("11:30 p.m. to 7 a.m.", "23:30-7:00"),
        ("from midnight until 8", "0:00-8:00"),
        ("23h30-7h", "23:30-7:00"),
        ("2300-0700", "23:00-7:00"),
        ("9-17", "9:00-17:00"),
        ("11:00-07:00", "11:00-7:00"),
    ],
)
def test_hours(typed, meant):
    assert hours(f"{typed} London") == f"{meant} Europe/London"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("23-08 IST", "Asia/Kolkata, Europe/Dublin, Asia/Jerusalem"),
        ("23-08 Europe/Berln", "Did you mean Europe/Berlin?"),
        ("23-08 Dubna", "Name a big city"),
        ("23-08 UTC+2:10", "Name a big city"),
        ("11-7 London", "11pm or 11am"),
    ],
)
def test_nothing_is_guessed(typed, why):
    with pytest.raises(Refusal) as refusal:
        hours(typed)
    assert why in str(refusal.value)


@pytest.mark.parametrize(
    ("language", "typed", "zone"),
    [
        ("ru", "с 23 до 8 Москва", "Europe/Moscow"),
        ("es", "de 23 a 8 Ciudad de México", "America/Mexico_City"),
        ("de", "von 23 bis 8 Uhr Wien", "Europe/Vienna"),
    ],
)
def test_in_the_tables_own_words(language, typed, zone):
    with speaking(language):
        assert hours(typed) == f"23:00-8:00 {zone}"
