"""Each check of an imported file, on either side of its limit."""

import json
from functools import cache

import pytest

from bot.features.transfer import file as transfer
from bot.text import times
from bot.text.spans import Refusal
from rules import limits
from tests.support.table import Table

NOW = 2_000_000_000
FIGHT = ("game", "fight")
MIRA, OGRE = ((*FIGHT, "creatures", place) for place in (0, 1))


@cache
def exported():
    table = Table(
        r"""
        gm: /fight classic
        ann: /join Mira
        gm: /foe Ogre\n/number Mira 9, Ogre 5\n/begin
        ann: /hit Ogre: sword +5 1d8\n/count Mira: Ki 2 refill
        """
    )
    return transfer.export(table.state)


def read(path, value):
    file = place = json.loads(exported())
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return transfer.read(json.dumps(file).encode(), NOW)


@pytest.mark.parametrize(
    ("path", "sound", "damaged"),
    [
        (("game", "began"), NOW + 2 * times.LONGEST, NOW + 2 * times.LONGEST + 1),
        (("game", "began"), 0, -1),
        ((*OGRE, "group"), 2, 3),
        ((*OGRE, "at"), limits.NUMBER, limits.NUMBER + 1),
        ((*OGRE, "at_once"), 1, 0),
        ((*OGRE, "at_once"), limits.COMBATANTS, limits.COMBATANTS + 1),
        ((*OGRE, "turns"), 1, 0),
        ((*OGRE, "modifier"), -limits.NUMBER, -limits.NUMBER - 1),
        ((*MIRA, "proficiency"), limits.NUMBER, limits.NUMBER + 1),
        ((*MIRA, "timer"), 0, -1),
        ((*MIRA, "stats", "ac"), limits.AC, limits.AC + 1),
        ((*MIRA, "stats", "hp"), {"now": 5, "most": 5}, {"now": 6, "most": 5}),
        ((*MIRA, "stats", "counters", 0, "now"), 2, 3),
        ((*MIRA, "stats", "counters", 0, "name"), "Chi", "Chi\n"),
        ((*MIRA, "stats", "counters", 0, "most"), 5, 0),
        ((*FIGHT, "title"), "x" * limits.TITLE, "x" * (limits.TITLE + 1)),
        ((*FIGHT, "current_round", "acting", "who"), [1], [1, 1]),
        ((*FIGHT, "numbers", "1.0"), [1, 2], [1, 2, 3]),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_value_is_taken_up_to_its_limit(path, sound, damaged):
    game, _ = read(path, sound)
    assert [c.name for c in game.fight.creatures] == ["Mira", "Ogre"]
    with pytest.raises(Refusal, match=r"It is damaged|not a whole"):
        read(path, damaged)


@pytest.mark.parametrize(("count", "fits"), [(limits.ACTIONS, True), (limits.ACTIONS + 1, False)])
def test_a_creature_brings_no_more_attacks_than_it_could_be_taught(count, fits):
    [sword] = json.loads(exported())["game"]["fight"]["creatures"][0]["stats"]["attacks"]
    attacks = [sword | {"name": f"sword {'a' * (n + 1)}"} for n in range(count)]
    path = (*MIRA, "stats", "attacks")
    if fits:
        assert len(read(path, attacks)[0].fight.creatures[0].stats.attacks) == count
    else:
        with pytest.raises(Refusal, match="attacks"):
            read(path, attacks)


def test_a_refusal_says_which_limit_was_passed():
    with pytest.raises(Refusal, match=f"a title has at most {limits.TITLE} characters"):
        read((*FIGHT, "title"), "x" * (limits.TITLE + 1))


def test_a_long_number_is_too_big_only_where_it_is_a_number():
    assert read((*FIGHT, "title"), "Room 12345678901")[0].fight.title == "Room 12345678901"
    with pytest.raises(Refusal, match="a number is too big"):
        read((*FIGHT, "memory"), {"popcorn": {"history": [10**9 + 1]}})


def test_a_file_brings_no_more_effects_than_a_fight_can_hold():
    table = Table("gm: /fight\nann: /join Mira\ngm: /effect Mira: Prone")
    file = json.loads(transfer.export(table.state))
    file["game"]["fight"]["effects"] *= limits.EFFECTS + 1
    with pytest.raises(Refusal, match=f"more than {limits.EFFECTS} effects"):
        transfer.read(json.dumps(file).encode(), NOW)
