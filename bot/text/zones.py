"""Time zones, by whatever people call them. None is ever guessed from its spelling alone."""

import re
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from bot.text import language
from bot.text.confusables import loose
from bot.text.spans import Refusal, clip
from bot.text.tokens import MINUS

# Short names, and big cities for which no zone is named. EST and its like go to a place, since
# the zones of those names ignore daylight saving, which is never what a player means.
_ALSO = {
    "America/New_York": "est edt et eastern nyc boston washington dc philadelphia atlanta miami",
    "America/Chicago": "cst cdt ct dallas houston austin minneapolis new_orleans nashville",
    "America/Denver": "mst mdt mt mountain salt_lake_city albuquerque",
    "America/Los_Angeles": "pst pdt pt la san_francisco seattle san_diego las_vegas california",
    "America/Anchorage": "akst akdt",
    "America/Halifax": "adt",
    "America/St_Johns": "nst ndt -3:30 -2:30",
    "America/Toronto": "ottawa quebec",
    "America/Edmonton": "calgary",
    "America/Mexico_City": "cdmx guadalajara puebla",
    "America/Bogota": "cot medellin cali",
    "America/Guayaquil": "quito",
    "America/Santiago": "clt clst",
    "America/Sao_Paulo": "brt rio rio_de_janeiro brasilia belo_horizonte",
    "America/Argentina/Buenos_Aires": "art",
    "Europe/London": "bst uk england scotland wales manchester edinburgh glasgow leeds liverpool",
    "Europe/Lisbon": "west porto",
    "Europe/Berlin": "cest mez mesz munich muenchen munchen hamburg cologne koln koeln frankfurt "
    "stuttgart dusseldorf leipzig dresden hannover bremen nurnberg germany deutschland",
    "Europe/Zurich": "geneva genf bern basel",
    "Europe/Paris": "lyon marseille toulouse",
    "Europe/Madrid": "barcelona seville sevilla bilbao malaga zaragoza spain espana",
    "Europe/Rome": "milan naples turin",
    "Europe/Warsaw": "krakow",
    "Europe/Athens": "eest",
    "Europe/Kyiv": "kharkiv odesa lviv харьков одесса львов",
    "Europe/Istanbul": "trt ankara",
    "Europe/Moscow": "msk мск saint_petersburg st_petersburg kazan nizhny_novgorod спб питер "
    "санкт_петербург петербург казань нижний_новгород краснодар воронеж ростов_на_дону",
    "Africa/Johannesburg": "sast cape_town",
    "Africa/Lagos": "wat",
    "Africa/Nairobi": "eat",
    "Asia/Yekaterinburg": "ekaterinburg chelyabinsk perm ufa екб челябинск пермь уфа тюмень",
    "Asia/Almaty": "astana астана",
    "Asia/Jerusalem": "idt",
    "Asia/Tehran": "irst +3:30",
    "Asia/Dubai": "gst abu_dhabi",
    "Asia/Kabul": "+4:30",
    "Asia/Karachi": "pkt lahore islamabad",
    "Asia/Kolkata": "+5:30 mumbai bombay delhi new_delhi bangalore bengaluru chennai pune",
    "Asia/Kathmandu": "npt +5:45",
    "Asia/Yangon": "+6:30",
    "Asia/Bangkok": "ict hanoi",
    "Asia/Jakarta": "wib",
    "Asia/Singapore": "sgt",
    "Asia/Shanghai": "beijing shenzhen guangzhou chengdu china",
    "Asia/Hong_Kong": "hkt",
    "Asia/Manila": "pht",
    "Asia/Seoul": "kst busan",
    "Asia/Tokyo": "jst osaka kyoto",
    "Australia/Perth": "awst",
    "Australia/Eucla": "+8:45",
    "Australia/Darwin": "+9:30",
    "Australia/Adelaide": "acst acdt +10:30",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt wellington christchurch",
    "Pacific/Chatham": "+12:45 +13:45",
    "Pacific/Marquesas": "-9:30",
}
_SEVERAL = {
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "ast": ("America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"),
    "sst": ("Asia/Singapore", "Pacific/Pago_Pago"),
    "portland": ("America/Los_Angeles", "America/New_York"),
    "birmingham": ("Europe/London", "America/Chicago"),
    "valencia": ("Europe/Madrid", "America/Caracas"),
}
_OFFSET = re.compile(
    rf"(utc|gmt|msk|мск)? ?([{MINUS}+]) ?(\d\d?)(?::?(00|30|45)|[.,](00|30|45|5|75))?", re.I
)


def named(text: str) -> str:
    typed = _key(text)
    if offset := _OFFSET.fullmatch(text.strip("()")):
        typed = _of_an_offset(offset)
    if typed in _SEVERAL:
        raise Refusal(
            "“{place}” has several meanings. Say one of these: {zones}.",
            place=text,
            zones=", ".join(_SEVERAL[typed]),
        )
    zones = _zones()
    if found := zones.get(typed) or _places(language.current()).get(typed):
        return found
    # A region that is right is a second witness.
    region = typed.partition("/")[0] + "/"
    for near in get_close_matches(typed[:60], [z for z in zones if z.startswith(region)], 1, 0.9):
        raise Refusal(
            "I do not know the time zone “{place}”. Did you mean {zone}?",
            place=clip(text, 50),
            zone=zones[near],
        )
    raise Refusal(
        "I do not know the time zone “{place}”. Name a big city, as in Europe/Berlin, or an "
        "offset, as in UTC+2.",
        place=clip(text, 50),
    )


def shown(zone: str) -> str:
    """As it can be typed. UTC+2 is stored as Etc/GMT-2, which reads as its opposite."""
    fixed = re.fullmatch(r"Etc/GMT([+-]\d+)", zone)
    return f"UTC{-int(fixed[1]):+}" if fixed else zone


def _key(text: str) -> str:
    words = re.sub(r"\s(?:time|zeit)$", "", loose(text).strip("()").replace(".", ""))
    return re.sub(r"\s|(?<=[^\W\d])-(?=[^\W\d])", "_", words)


def _of_an_offset(offset: re.Match[str]) -> str:
    hours = int(offset[3]) * (1 if offset[2] == "+" else -1)
    hours += 3 if (offset[1] or "").lower() in ("msk", "мск") else 0
    minutes = offset[4] or {"5": "30", "75": "45"}.get(offset[5], offset[5]) or "00"
    # The Etc zones have their signs the other way round.
    return f"etc/gmt{-hours:+}" if minutes == "00" else f"{hours:+}:{minutes}"


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    cities = {_key(name.rpartition("/")[2]): name for name in names if not name.startswith("Etc/")}
    others = {loose(other): name for name, listed in _ALSO.items() for other in listed.split()}
    return cities | {_key(name): name for name in names} | others


@cache
def _places(spoken: str) -> dict[str, str]:
    """Cities, and countries of one zone, as the table's language and English call them."""
    places = _places(language.ENGLISH).copy() if spoken != language.ENGLISH else {}
    locale, zones = Locale(spoken), _zones()
    for country, within in get_global("territory_zones").items():
        if len(within) == 1 and country in locale.territories and _key(within[0]) in zones:
            places[_key(locale.territories[country])] = within[0]
    for zone, names in locale.time_zones.items():
        if "city" in names and _key(zone) in zones:
            places[_key(names["city"])] = zone
    return places
