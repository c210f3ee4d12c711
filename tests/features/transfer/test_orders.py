"""Standing orders go through an export and an import."""

import json

import pytest

from tests.features.transfer.test_transfer import exported, importing
from tests.support.table import Table

CAST = r"""
    gm: /fight classic rolls=auto deadline=1h
    ann: /join Mira +60 hp=300 ac=10
    tom: /join Brak +30 hp=300 ac=10
    gm: /foe Ogre hp=500 ac=1
    gm: /map 8x8\n/move Mira A1, Brak A2, Ogre H8
    ann: /ready late: I keep shooting.\n/move to Ogre\n/hit Ogre or any: bow +5 1d4 x2 then Prone
    gm (private): /ready always Ogre: Smash!\n/hit Brak or Mira: +6 2d8 quarter
    tom (private): /ready late: My secret plan.
    gm: /begin
"""


@pytest.fixture(scope="module")
def text():
    return exported(Table(CAST))


def test_they_play_on_at_another_table(text):
    assert "test:" not in text
    table = importing(text.encode())
    assert "Smash" not in table.play("dm: /import").text
    table.play("dm: /give Mira @eve")
    assert "I keep shooting." in table.play("eve (private): /status").reply
    said = table.wait(3600)
    assert "📋 Mira, by standing order" in said.text and "Mira → Ogre" in said.text
    assert "eve" in said.pinged and table.places["Mira"] == "G7"
    assert "Ogre → Brak" in table.play("dm: /done Brak").text
    table.play("eve: /ready off")
    assert len(table.state.screen.declared) == 1


def test_a_players_private_order_is_not_handed_to_the_gm(text):
    assert "secret plan" not in text
    assert "in private are left out: Brak." in Table(CAST).play("gm (private): /export").reply


def test_undoing_the_import_takes_them_back(text):
    table = Table("gm: /fight\nann: /join Ava\nann: /ready late: I wait.")
    table.file = text.encode()
    table.play("gm: /import\ngm: /undo")
    assert [order.text for order in table.state.screen.declared.values()] == ["I wait."]


@pytest.mark.parametrize(
    ("order", "strike"),
    [
        ({"who": [99]}, {}),
        ({"who": []}, {}),
        ({"who": [1, 3]}, {}),
        ({"when": "once"}, {}),
        ({"text": "a" * 1001}, {}),
        ({}, {"times": 10**6}),
        ({}, {"edge": 500}),
        ({}, {"twist": {"divided": 0}}),
        ({}, {"attack": {"damage": "99999999d6"}}),
    ],
)
def test_a_damaged_one_is_refused(text, order, strike):
    file = json.loads(text)
    file["orders"][0] |= order
    file["orders"][0]["actions"][1] |= strike
    importing(json.dumps(file).encode()).refuses("gm: /import", "I cannot import that file.")


@pytest.mark.parametrize(
    "since",
    [
        "gm: /rename Goblin 1: Snag",
        "gm: /remove Goblin 2",
        "gm: /remove all Goblin",
        "gm: /remove Mira",
        "gm: /begin\ngm: /kill all Goblin",
        "ann: /ready always: I only watch.",
        r"ann: /ready late\n/hit Goblin 1-3: wis 12 then Prone",
    ],
)
def test_whatever_has_become_of_those_in_an_order_it_imports(since):
    table = Table(
        rf"""
        gm: /fight classic
        ann: /join Mira +60
        gm: /minions 3 Goblin
        gm: /ready always Goblin\n/hit Mira: +4 1d6
        {since}
        """
    )
    other = importing(exported(table).encode())
    other.play("gm: /import")
    assert len(other.state.screen.declared) == len(table.state.screen.declared)
