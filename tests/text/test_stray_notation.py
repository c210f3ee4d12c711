"""Notation put anywhere into a good command is understood or refused, and never swallowed."""

from copy import copy
from random import Random

import pytest

from tests.support.table import Table

STRAYS = (
    *("2d6", "d20", "1d4+1", "2к6", "4dF", "+4", "-3", "−2", "*2", "/2", "+", "=", "x3", "х3"),
    *("hp=7", "ac=13", "size=large", "dur:2", "AC 13", "HP: 7", "DC 15", "STR 18", "7 hp", ">=8"),
    *("-n 4", "-dur 4", "(+4)", "[2d6]", "7/12"),
)
STRAYS_EACH = 5
IN_SETUP = (
    "ann: /join Vex Halloran +3",
    "ann: /join Vex dex=+3 prof=+2 adv hp=12",
    "gm: /ally Old Ferryman hp=2d8 ac=11",
    "gm: /foe Bog Hag",
    "gm: /foe 2 Bog Hag +2 hp=4d8 + 12, Marsh Newt turns=2",
    "gm: /foe Bog Hag AC 14 HP 30",
    "gm: /minions 6 Marsh Newt",
    "gm: /rename Ogre: Hill Giant",
    "gm: /set rolls=auto remind=2 hours",
    "gm: /surprise party",
    "gm: /number Ogre 16, Mira 4",
    "gm: /remove Goblin 1-2",
    "gm: /save Old Crypt",
    "gm: /give Mira to @tom",
    "gm: /luck give Mira",
    "ann: /leave Mira",
    "ann: /quiet 23-08 New York",
)
IN_PLAY = (
    "gm: /effect Ogre: Mage Armor",
    "gm: /effect Ogre: Slowed for 2 rounds",
    "gm: /effect Ogre: Held until end of Mira",
    "gm: /clear Mira: Prone",
    "gm: /count Mira: Second Wind 2 refill",
    "gm: /kill Goblin 1-3, Ogre",
    "gm: /skip Ogre",
    "gm: /force Ogre",
    "gm: /reveal Spy",
    "gm: /undo 2",
    "gm: /end yes",
    "gm: /pause",
    "ann: /done Mira",
    "ann: /away for 3 days",
    "ann: /ready Mira",
)
SETUP = "gm: /fight classic\nann: /join Mira\ngm: /foe Ogre, Goblin x5"
PLAY = f"""{SETUP}
    gm (private): /foe Spy hidden
    gm: /number Mira 20, Ogre 10, Goblin 5
    gm: /begin
    gm: /effect Mira: Prone
"""


def reading(table, line):
    said = table.say(line)
    fight = table.fight
    names = [fight.title, *(c.kind for c in fight.creatures)]
    names += [counter.name for c in fight.creatures for counter in c.stats.counters]
    effects = [effect.name for effect in fight.effects]
    return said, (table.all_that_counts(), said.reply), " ".join(names), " ".join(effects)


def is_a_bonus(stray):
    """An effect takes no signed amount, so `Bless +1d4` can only be its name."""
    return stray.strip("()")[0] in "+-−" and stray.strip("()")[1:].isdigit()


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("", "gm: /fight classic rolls=auto Crypt of Ash"),
        *((SETUP, line) for line in IN_SETUP),
        *((PLAY, line) for line in IN_PLAY),
    ],
    ids=lambda text: text if "\n" not in text else "",
)
def test_stray_notation_changes_the_reading_or_is_refused(script, line):
    random, start = Random(line), Table(script)
    clean, as_it_was, *_ = reading(copy(start), line)
    assert clean.ok
    words = line.split(" ")
    for stray in random.sample(STRAYS, STRAYS_EACH):
        place = random.randint(2, len(words))
        typed = " ".join([*words[:place], stray, *words[place:]])
        said, read, names, effects = reading(copy(start), typed)
        if said.ok:
            # These two may be only a bullet, or the link between a key and its value.
            assert read != as_it_was or stray in "+=", typed
            assert stray not in names or ("/fight" in line and stray == "7/12"), typed
            assert stray not in effects or is_a_bonus(stray), typed
        else:
            assert said.reply and "went wrong" not in said.reply, typed


@pytest.mark.parametrize(
    "line", ['/foe "{}"', '/join "{}"', '/effect Ogre: "{}" 2', '/count Mira: "{}" 2', '/save "{}"']
)
def test_quotes_always_make_it_plain_text(line):
    table = Table(SETUP)
    for stray in Random(line).sample(STRAYS, 6):
        said, _, names, effects = reading(table, f"gm: {line.format(f'Hag {stray}')}")
        assert said.ok and f"Hag {stray}" in f"{names} {effects} {said.reply}", said.reply
