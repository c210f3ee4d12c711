"""No name is invisible or looks like another's, and each can be typed."""

import json

import pytest

from bot.chat import Input, Person
from tests.support.table import Table

# A Cyrillic М, a capital I, a joiner, a mathematical letter, and a variation selector.
MIRAS = ["Мira Hale", "Mira HaIe", "Mi\u200dra Hale", "𝖬ira Hale", "Mira\ufe00 Hale"]


def party():
    return Table("gm: /fight\nann: /join Mira Hale\ntom: /join Brak\ngm: /foe Ogre, Goblin x2")


@pytest.mark.parametrize(
    "blank", ["\u3164", "\u2800\u2800", "\u115f\u1160", "\u0301", "\U000e0041", "\ufe00", "\u034f"]
)
def test_no_name_is_invisible(blank):
    table = party()
    before = table.all_that_counts()
    for line in ("/foe {}", "/ally {}", "/rename Ogre: {}", "/effect Ogre: {}", '/join "{}"'):
        assert table.say(f"gm: {line.format(blank)}").reply
    assert table.all_that_counts() == before


@pytest.mark.parametrize("twin", MIRAS)
def test_no_one_takes_a_name_that_looks_like_a_characters(twin):
    table = party()
    for line in ("tom: /join {}", "tom: /rename Brak: {}", "gm: /foe {}", "gm: /rename Ogre: {}"):
        table.refuses(line.format(twin), "Pick another name")


def test_no_one_takes_a_name_that_looks_like_a_numbered_foes():
    table = party()
    table.refuses("tom: /rename Brak: Goblin l", "already someone")
    table.refuses('gm: /foe "Goblin 2"', "already someone")
    table.play('tom: /rename Brak: "Imp 2"')
    table.refuses("gm: /foe Imp x3", "already someone")
    table.refuses("gm: /rename Goblin: Imp", "already someone")


def test_a_foe_that_looks_like_another_is_of_its_kind():
    table = party()
    table.play("gm: /foe Оgre\ngm (private): /foe 0gre hidden\ngm: /reveal all")
    assert table.names[-2:] == ["Ogre 2", "Ogre 3"]


def test_an_effect_that_looks_like_another_is_that_effect():
    table = party()
    table.play("gm: /effect Ogre: Prone\ngm: /effect Ogre: Рrоne 2")
    assert [effect.name for effect in table.fight.effects] == ["Prone"]


def test_names_that_are_only_near_each_other_stay_apart():
    table = Table("gm: /fight\ngm: /foe Bam, Barn, Ian, Lan, Рой, Рои, 🐉, 🐲")
    assert len({c.kind for c in table.fight.creatures}) == 8


@pytest.mark.parametrize("name", ["Мira Hale", "\u3164"])
def test_an_import_is_held_to_the_same(name):
    table = party()
    file = json.loads(table.play("gm (private): /export").posts[0].file[1])
    file["game"]["fight"]["creatures"][1]["kind"] = name
    table.file = json.dumps(file).encode()
    table.refuses("gm: /import", "cannot import")


@pytest.mark.parametrize(
    ("chosen", "shown"), [("аnn", "аnn (2)"), ("Ann", "Ann (2)"), ("\u3164\u200d", "eve")]
)
def test_people_cannot_pass_for_one_another(chosen, shown):
    table = party()
    for _ in range(2):
        table.feed(Input("", "", Person("test:eve", chosen, "@eve"), "/join Vex"))
        table.play("ann: /status")
        assert (table.state.name_of("test:ann"), table.state.name_of("test:eve")) == ("ann", shown)


@pytest.mark.parametrize(
    ("typed", "dead"),
    [
        ("jose", "José"),
        ("ФЕДОР", "Фёдор"),
        ("bjorn", "Bjørn"),
        ("Hexe", "Нexe"),
        ("newt, giant 2", "NEWT, GIANT 2"),
    ],
)
def test_names_match_across_case_and_accents(typed, dead):
    table = Table('gm: /fight\ngm: /foe José, Josefina, Фёдор, Bjørn, Нexe, "NEWT, GIANT" x2')
    table.play(f"gm: /kill {typed}")
    assert [c.name for c in table.fight.creatures if not c.standing] == [dead]


def test_so_do_those_of_effects_saves_and_ones_own_character():
    table = Table("gm: /fight\nann: /join Zoë\nann: /join zoe +2\ngm: /foe Ogre\ngm: /save Café")
    table.play("gm: /effect Ogre: Оглушён\ngm: /clear Ogre: оглушен\ngm: /load cafe")
    assert table.names == ["Zoë", "Ogre", "Ogre 2"] and not table.fight.effects
