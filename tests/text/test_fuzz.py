"""Whatever is typed, a parser reads it or refuses it. `FUZZ=100` makes the run that much longer."""

import os
from contextlib import suppress
from random import Random

import pytest

from bot.features.counters import reading
from bot.features.roster.reading import sheets
from bot.text import amounts, lasting, settings, times, who
from bot.text.language import LANGUAGES, speaking
from bot.text.spans import Refusal
from rules.creatures import Creature, Role
from tests.support.pastes import AMBUSH, LAYOUTS, NEWT

AMONG = [
    Creature(1, "Mira", Role.PC),
    Creature(2, "Newt, Giant", Role.FOE),
    *(Creature(2 + n, "Goblin", Role.MINION, n) for n in range(1, 5)),
]
# Each parser, and good text for it to start from.
PARSERS = {
    "foes": (
        lambda text: sheets.foes(text, False),
        ["2 Ogre +2 hp=4d8 + 12, Wolf -n 3 AC 12 (hide) (50 XP)", NEWT, *LAYOUTS.values()],
    ),
    "encounters": (
        lambda text: sheets.foes(text, True),
        [AMBUSH, "`encounter: 2: Hag, 30, [A, B]`", "creatures:\n- 2:\n  creature: Hag\n  hp: 3"],
    ),
    "characters": (sheets.characters, ['"Mira" dex=+3 prof=+2 adv hp=2d8 + 2 ac=15, Brak 3']),
    "effects": (
        lambda text: lasting.read(text, "Mira".__eq__),
        ["Slowed for 2 rounds", "Held until the end of Mira’s next turn"],
    ),
    "counters": (reading.read, ["legendary 2/3 refill", "Fear -1", '"Slot 3" off']),
    "temp": (amounts.change, ["Mira +1d4+4 temp hp", "Goblin 1-3 temp =5"]),
    "hours": (
        lambda text: times.quiet_hours(text, None),
        ["from 11:30pm to 7 UTC+5:30", "23-08 Europe/Berlin"],
    ),
    "durations": (times.duration, ["1.5 days and 30m"]),
    "settings": (
        lambda text: settings.read(text, False),
        ['5e dc=10 remind 2 hours pin=yes "Crypt of Ash"'],
    ),
    "names": (lambda text: who.picks(text, AMONG), ["all the goblins, Newt, Giant and gob 1-3"]),
}
PIECES = (
    *"\n \t,;:.=+-−*/()[]{}\"'`#|_\\0²٣½İß\x00\u3164\u0301\ue000",
    *("x", "d", "2d6", "9" * 30, "9" * 5000, "hp", "AC ", "hidden", "до", "until ", "name:", "- "),
)


def mutated(random, text):
    for _ in range(random.randint(1, 4)):
        start = random.randint(0, len(text))
        end = min(len(text), start + random.choice((0, 0, 1, 3, 12)))
        text = (
            text[:start]
            + random.choice((random.choice(PIECES), "", text[start:end] * 3))
            + text[end:]
        )
    return text[:8000]


@pytest.mark.parametrize("name", PARSERS)
def test_it_is_read_or_refused(name):
    parse, samples = PARSERS[name]
    random = Random(name)
    for _ in range(250 * int(os.environ.get("FUZZ", 1))):
        with speaking(random.choice(list(LANGUAGES))), suppress(Refusal):
            parse(mutated(random, random.choice(samples)))
