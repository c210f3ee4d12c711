"""Damage is kept for someone whose hit points no one has given, and no one is asked for them."""

import json

import pytest

from rules.creatures import Life
from rules.stats import HitPoints
from tests.support.table import Table


def fight():
    return Table("gm: /fight classic rolls=auto\nann: /join Mira +30\ngm: /foe Ogre\ngm: /begin")


def ogre(table):
    return table.state.screen.of_foe(table.creature("Ogre").id).hp


@pytest.mark.parametrize("who", ["Ogre", "Mira"])
def test_the_buttons_ask_for_no_maximum(who):
    table = fight()
    for amount in (7, 5):
        said = table.play(f"gm: /gm\ngm: tap Damage\ngm: tap {who}\ngm: tap {amount}")
        assert not table.state.menus and not any(post.asks for post in said.posts)
    assert f"{who} (12 damage taken)" in table.card
    table.play(f"gm: /hp {who} +2")
    assert table.creature(who).stats.damage == 10
    table.play("gm: /undo 2")
    assert table.creature(who).stats.damage == 7


def test_the_total_comes_off_the_maximum_once_that_is_known():
    table = fight()
    table.play("gm: /hp Ogre, Mira -7\ngm (private): /hp Ogre =30\nann: /join Mira hp=20")
    assert (ogre(table), table.creature("Mira").stats.hp) == (HitPoints(23, 30), HitPoints(13, 20))
    assert "damage taken" not in table.play("gm (private): /status").reply.split("Mira (13")[-1]
    table.play("gm: /undo 2\ngm (private): /hp Ogre =28/30")
    assert (ogre(table), table.creature("Mira").stats.damage) == (HitPoints(28, 30), 7)


def test_what_a_foe_takes_in_private_is_counted_unseen_and_exported():
    table = fight()
    table.play("gm: /hp Ogre -7")
    said = table.play("gm (private): /hp Ogre -34")
    assert "41 damage taken" in said.reply and not said.public
    assert "Ogre (9 damage taken)" in table.play("gm: /hp Ogre -2").text
    table.play("gm: /undo\ngm: /hp Mira -3")
    [file] = [post.file[1] for post in table.play("gm (private): /export").posts if post.file]
    other = Table()
    other.file = file.encode()
    other.play("gm: /import\ngm (private): /hp Ogre =50")
    assert (ogre(other), other.creature("Mira").stats.damage) == (HitPoints(9, 50), 3)
    screen = {"foes": {"2": {"own": {"damage": -1}}}}
    other.file = json.dumps(json.loads(file) | {"screen": screen}).encode()
    other.refuses("gm: /import", "damage")


def test_a_hit_adds_to_the_total():
    table = fight()
    table.play("gm (private): /hp Ogre ac=1\nann: /hit Ogre: +30 6")
    assert table.creature("Ogre").stats.damage == 6


def test_healing_gets_someone_up_who_has_no_hit_points():
    table = fight()
    table.play("gm: /down Mira\ngm: /hp Mira +4")
    assert table.creature("Mira").life is Life.WELL


@pytest.mark.parametrize("enter", ["ann: /join Brak", "gm: /ally Brak"])
@pytest.mark.parametrize(
    ("then", "most", "points", "life"),
    [
        ("/hp Brak -15", 20, HitPoints(5, 20), Life.WELL),
        ("/hp Brak -2", 10, HitPoints(10, 10), Life.WELL),
        ("/hp Brak +3 temp", 26, HitPoints(26, 26, 3), Life.WELL),
        ("/down Brak 3", 20, HitPoints(0, 20), Life.DYING),
        ("/down Brak\\n/stable Brak", 26, HitPoints(0, 26), Life.STABLE),
    ],
)
def test_hp_is_only_the_maximum_of_someone_who_exists(enter, then, most, points, life):
    table = Table(f"gm: /fight\n{enter} hp=20\ngm: {then}\n{enter} +4 hp={most} ac=15")
    brak = table.creature("Brak")
    assert (brak.stats.hp, brak.life, brak.stats.ac) == (points, life, 15)


def test_no_page_asks_the_group_for_a_foes_numbers():
    table = fight()
    said = table.say("gm: /hp Ogre 59")
    assert "59" not in said.reply and not any("Set" in label for label in said.menu)
    assert not any("Ogre" in label for label in table.say("gm: /count").menu)
    assert "private chat" in table.say("gm (reply): Ogre").reply
    assert "=" not in table.refuses("gm: /hp Ogre +5 temp", "private chat")
    table.play("gm (private): /hp Ogre =59")
    said = table.play("gm: /hp Ogre +13 temp")
    assert "13" not in said.reply + said.text and ogre(table).temp == 13


def test_those_who_fare_alike_are_set_apart_from_the_rest():
    table = Table(
        "gm: /fight\nann: /join Mira hp=20\ntom: /join Brak hp=30\nzoe: /join Ysolde hp=30"
    )
    table.play("gm: /hp party -5")
    said = table.play("gm: /hp party full")
    assert "Mira (20/20 hp); Brak and Ysolde (30/30 hp)" in said.text


def test_a_maximum_given_to_someone_dying_does_not_heal_them():
    table = Table("gm: /fight\nann: /join Mira\ngm: /down Mira\ngm: /hp Mira max=20")
    mira = table.creature("Mira")
    assert (mira.stats.hp, mira.life) == (HitPoints(0, 20), Life.DYING)


@pytest.mark.parametrize(("taken", "left"), [(7, 23), (30, 0), (45, 0)])
def test_the_total_comes_off_the_first_number_that_a_player_gives(taken, left):
    table = fight()
    table.play(f"gm: /hp Mira -{taken}\nann: /hp Mira =30")
    mira = table.creature("Mira")
    assert (mira.stats.hp, mira.stats.damage) == (HitPoints(left, 30), 0)
    assert (mira.life is Life.WELL) == bool(left)
