"""`/react sword`, and the nearest enemy."""

import pytest

from tests.features.maps.tables import begun, field


@pytest.fixture
def melee():
    """Brak stands beside the ogre, and each has an attack for whoever walks away."""
    table = field()
    table.play(
        """gm: /move Brak E3
        gm: /hp Brak =20
        gm: /hp Brak ac=1
        brak: /hit: sword +90 8
        brak (private): /react sw
        gm (private): /hit by Ogre: club +90 3
        gm (private): /react Ogre: club"""
    )
    return begun(table)


def test_leaving_provokes_once_until_the_guards_next_turn(melee):
    told = melee.play("brak: /move A3").text
    assert told.index("⚡ Ogre reacts") < told.index("🎯 Ogre → Brak · club") < told.index("→ A3")
    melee.refuses("brak: /undo", "Dice were rolled")
    assert "⚡" not in melee.play("brak: /move E3\\n/move A3").text


@pytest.mark.parametrize("move", ["A3 safely", "safely to Mira", "F4", "to Ogre"])
def test_going_safely_or_staying_beside_provokes_nothing(melee, move):
    assert "🎯" not in melee.play(f"brak: /move {move}").text


def test_the_guards_player_is_told_and_a_friend_provokes_nothing(melee):
    assert "🎯" not in melee.play("gm: /move Mira D3\\n/move Mira A1").text
    said = melee.play("gm: /move Ogre L1")
    assert "🎯 Brak → Ogre · sword" in said.text and said.pinged == ["brak"]


def test_a_hidden_foe_neither_reacts_nor_provokes(melee):
    melee.play(
        """gm (private): /foe hidden\\nSpy\\nAC 12\\nHP 9\\nActions\\n{knife}
        gm (private): /react Spy: knife
        gm (private): /move Spy D3""".format(
            knife="Knife. Melee Weapon Attack: +4 to hit. Hit: 4 (1d4 + 2) piercing damage."
        )
    )
    assert not melee.play("gm (private): /move Spy A8\\n/move Spy D3").public
    assert "🎯" not in melee.play("brak: /move G3").text


def test_a_secret_attack_is_not_confirmed_in_the_group(melee):
    refusals = {melee.refuses(f"gm: /react Ogre: {name}") for name in ("club", "claw")}
    assert len(refusals) == 1


def test_whoever_is_felled_stays_put_and_their_declared_turn_ends(melee):
    melee.play("gm: /foe Rat +30 hp=1 ac=1\ngm: /move Rat D3")
    melee.play("gm: /number Rat 50\ngm: /ready Rat\\n/move to Mira\\n/hit Mira: bite +9 1")
    told = melee.play("brak: /done").text
    assert "🎯 Brak → Rat" in told and "bite" not in told
    assert melee.places["Rat"] == "D3" and "Rat" not in melee.up and melee.up


def test_a_player_who_is_felled_makes_no_attack(melee):
    melee.play("gm: /hp Brak -19")
    said = melee.say("brak: /move A3\\n/hit Ogre: sword")
    assert "🎯 Brak" not in said.text and melee.places["Brak"] == "E3"
    assert melee.creature("Brak").stats.hp.now == 0


@pytest.mark.parametrize(("cell", "nearest"), [("A1", "Ogre"), ("J8", "Goblin 1")])
def test_any_is_the_nearest(cell, nearest):
    table = begun(field())
    table.play("gm: /kill Goblin 2-3")
    assert f"🎯 Brak → {nearest}" in table.play(f"brak: /move {cell}\\n/hit any: +5 1").text
    assert f"beside {nearest}" in table.play("brak: /move to any").text
