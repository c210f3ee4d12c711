"""Armour class: the party's is open, and a foe's as secret as its hit points."""

import json

import pytest

from tests.support.table import Table


def armour(table):
    return {c.name: table.state.screen.stats(c).ac for c in table.fight.present()}


def armed():
    return Table(
        """
        gm: /fight
        ann: /join Mira +3 ac=16
        gm (private): /foe Ogre hp=59 ac=37, Rat
        gm (private): /foe Spy x2 ac=41 hidden
        """
    )


def test_a_foes_armour_is_shown_only_behind_the_screen():
    table = armed()
    assert "Mira +3 AC 16" in table.card
    secrets = table.play("gm (private): /status").reply
    assert "Ogre: 59/59 hp, AC 37" in secrets and "Spy 1–2 (AC 41)" in secrets
    seen = table.play("gm: /reveal all").text + table.play("ann (private): /status").reply
    seen += table.play("ann: /log").reply + table.play("gm: /hp Ogre").reply
    assert "37" not in seen and "41" not in seen


def test_armour_follows_a_foe_out_of_hiding_and_back():
    table = armed()
    table.play("gm: /reveal Spy 1")
    assert armour(table) == {"Mira": 16, "Ogre": 37, "Rat": None, "Spy": 41}
    table.play("gm: /undo\ngm: /foe Bat\ngm: /remove Ogre")
    assert all(foe < 0 for foe in table.state.screen.foes)
    table.play("gm: /undo")
    assert armour(table) == {"Mira": 16, "Ogre": 37, "Rat": None, "Bat": None}


def test_armour_is_saved_and_the_partys_outlasts_the_fight():
    table = armed()
    table.play("gm: /save Den\ngm: /end\ngm: /fight\ngm: /load Den\ngm: /reveal all")
    assert armour(table) == {"Mira": 16, "Ogre": 37, "Rat": None, "Spy 1": 41, "Spy 2": 41}


def test_armour_is_exported_and_checked_on_import():
    file = armed().play("gm (private): /export").posts[0].file[1]
    table = Table()
    table.file = file.encode()
    table.play("gm: /import\ngm: /reveal Spy 1")
    assert armour(table) == {"Mira": 16, "Ogre": 37, "Rat": None, "Spy": 41}
    for who, ac, why in (("2", 100, "<= 99"), ("1", 12, "not there")):
        screen = {"foes": {who: {"own": {"ac": ac}}}}
        table.file = json.dumps(json.loads(file) | {"screen": screen}).encode()
        table.refuses("gm: /import", why)


@pytest.mark.parametrize("ac", ["100", "-1"])
def test_armour_has_a_range(ac):
    armed().refuses(f"gm: /foe Bat ac={ac}", "from 0 to 99")


def test_armour_can_be_given_later():
    table = armed()
    assert "12" not in table.play("gm: /hp Rat ac=12").reply
    table.play("ann: /hp AC 18\ngm (private): /hp Spy 1 ac=9\ngm: /reveal all")
    assert list(armour(table).values()) == [18, 37, 12, 9, 41]
    table.refuses("ann: /hp Ogre ac=1", "played by the GM")
