"""However `hidden` is spelt or placed, the foe is not shown."""

import pytest

from tests.support.table import Table


def fight(how=""):
    return Table(f"gm: /fight {how}\ngm: /foe Lich")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "text",
    [
        "hidden: Assassin, Mage",
        "Hidden:\\nAssassin\\nMage",
        "hidden\\nAssassin, Mage",
        "Assassin, Mage, hidden",
        "Assassin\\nMage\\nhidden",
        "(hidden) - Assassin, Mage",
        "скрыты: Assassin, Mage",
        "Assassin --hidden, Mage -hidden",
        "Assassin —hidden +4, Mage #hidden",
        "Assassin скрыт, Mage oculto",
        "Assassin Versteckt, Mage HIDDEN!",
        "Assassin hidden=true, Mage hidden: yes",
        "Assassin(hidden), Mage - hidden",
        "Assassin *hidden*, Mage [hidden]",
    ],
)
def test_hidden_is_understood(text, language):
    table = fight(f"language={language}")
    assert not table.play(f"gm (private): /foe {text}").public
    assert [foes.kind for foes in table.state.screen.lurking()] == ["Assassin", "Mage"]


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Assassin {word}"
            for word in ["hiden", "hiddne", "Hiddden", "hide", "secret", "скрытй", "okulto"]
        ),
        "Assassin verstekt hp=9",
        "Assassin invisible",
        "Assassin-hidden",
        "hiden Assassin",
        "Oculto Asesino",
        "hidden Assassin, Mage",
        "Assassin hidden, Mage hiden",
        "Assassin, hiden",
        "\\ncreatures:\\n- Assassin hiden, 9, 12",
        "Assassin hiden\\nArmor Class 11\\nHit Points 59\\nSpeed 40 ft.",
    ],
)
def test_what_may_mean_hidden_is_asked_about(text):
    fight().refuses(f"gm (private): /foe {text}", "hide someone?")


@pytest.mark.parametrize(
    "name", ["The Hidden One", '"Hiden"', "Invisible Stalker", "Secret Agent", "Hilde", "Ocultista"]
)
def test_a_name_is_still_a_name(name):
    table = fight()
    table.play(f"gm (private): /foe {name}, Mage hidden")
    assert table.names[-1] == name.strip('"') and len(table.state.screen.hidden) == 1


def test_damage_taken_in_hiding_leaves_the_maximum_alone():
    table = Table("gm: /fight\ngm (private): /foe Troll hp=40 hidden")
    said = table.play("gm (private): /hp Troll -30")
    assert "10/40" in said.reply and not said.public
    table.play("gm: /reveal Troll")
    assert "Troll (near death)" in table.play("gm: /hp Troll").reply
    assert "10/40" in table.play("gm (private): /hp Troll").reply


@pytest.mark.parametrize(
    "line",
    [
        "/hp Goblin -7",
        "/hp goblins ac=9",
        "/count Goblin: rage 2",
        "/kill Goblin",
        "/remove Goblin",
    ],
)
def test_a_hidden_foes_exact_name_beats_the_start_of_an_open_ones(line):
    table = Table("gm: /fight\ngm (private): /foe Goblin Boss hp=21, Goblin hp=9 hidden")
    boss = table.state.screen.of_foe(1)
    assert not table.play(f"gm (private): {line}").public
    assert table.state.screen.of_foe(1) == boss and table.creature("Goblin Boss").standing
    table.play("gm (private): /undo")
    table.refuses("gm (private): /down Goblin", "still hidden")


def test_one_command_reaches_the_open_and_the_hidden_and_tells_only_of_the_open():
    table = Table("gm: /fight\ngm (private): /foe Ogre hp=20, Imp hp=20, Imp x2 hp=20 hidden")
    said = table.play("gm (private): /hp Ogre, hidden Imp 2 -15")
    assert "Imp 2 (5/20 hp)" in said.reply and "Ogre (near death)" in said.text
    assert table.foe_hp[2].now == 20
    table.play("gm (private): /hp foes -99")
    assert len(table.state.screen.lurking()) == 2


def test_the_hidden_keep_a_running_total_and_temporary_hit_points():
    table = Table("gm: /fight\ngm (private): /foe Spy hidden\ngm (private): /hp Spy -4")
    assert "4" not in table.play("gm: /reveal Spy").text
    table.play("gm: /undo\ngm (private): /hp Spy =10")
    assert "6/10 hp +3 temp" in table.play("gm (private): /hp Spy +3 temp").reply


def test_the_hidden_are_revealed_by_their_numbers_or_from_the_first_who_is_left():
    table = Table("gm: /fight\ngm (private): /foe Bat x5 hidden")
    table.play("gm: /reveal Bat 1-2\ngm: /reveal Bat 3\ngm: /reveal Bat 1")
    assert len(table.names) == 4
    assert [foe.name for foe in table.state.screen.lurking()] == ["Bat 5"]
