"""Dropping back in the order, and entries with a fixed number."""

import pytest

from tests.support.table import Table


def begun(how="", foes="Ogre, Wolf x2", numbers="Ogre 15, Wolf 10"):
    return Table(
        f"""
        gm: /fight classic {how}
        ann: /join Mira
        tom: /join Brak
        gm: /foe {foes}
        gm: /number Mira 20, Brak 5, {numbers}
        gm: /begin
        """
    )


def order(table):
    return [turn[0] for turn in table.finish_round()]


def test_a_pass_drops_behind_the_next_entry_for_one_round():
    table = begun()
    assert "Mira will go after Ogre" in table.play("ann: /pass").text
    assert order(table) == ["Ogre", "Mira", "Wolf 1", "Brak"]
    assert order(table) == ["Mira", "Ogre", "Wolf 1", "Brak"]


def test_one_may_pass_once_a_round_and_only_when_up():
    table = begun()
    table.refuses("tom: /pass", "not the turn of Brak")
    table.play("ann: /pass\ngm: /done")
    table.refuses("ann: /pass", "already passed")
    order(table)
    table.play("ann: /pass")


def test_two_who_pass_to_each_other_are_back_in_their_order():
    table = begun()
    table.play("ann: /pass\ngm: /pass")
    assert order(table) == ["Mira", "Ogre", "Wolf 1", "Brak"]


def test_a_group_passes_as_one_and_the_last_entry_cannot():
    table = begun()
    table.play("ann: /done\ngm: /done\ngm: /pass Wolf\ntom: /done")
    assert table.up == ["Wolf 1", "Wolf 2"]
    table = begun()
    table.play("ann: /done\ngm: /done\ngm: /done")
    table.refuses("tom: /pass", "No one is left")


def test_a_claimed_turn_that_is_passed_does_not_start_twice():
    table = begun()
    table.play("gm: /down Mira for 3\nann: /go\nann: /pass\ngm: /done\nann: /go")
    assert table.creature("Mira").timer == 2


def test_a_pass_ends_no_wait_for_one_who_died_meanwhile():
    table = begun()
    table.play("ann: /pass\ngm: /kill Ogre")
    assert table.up == ["Mira"]


def test_a_lair_keeps_its_number_and_loses_ties():
    table = begun("renumber=on", "Ogre -5, Lair +9 at=20", "Ogre 20")
    assert order(table) == ["Mira", "Ogre", "Lair", "Brak"]
    table.play("gm: /next")
    assert table.fight.numbers[f"{table.creature('Lair').group}.0"] == [20]


def test_a_lair_does_not_keep_a_fight_going():
    table = begun(foes="Ogre, Lair at=20", numbers="Ogre 3")
    table.play("gm: /kill Ogre")
    order(table)
    assert table.phase == "round_end" and "no foe is standing" in table.card


def test_a_lair_keeps_its_place_through_hiding_and_saving():
    table = Table("gm: /fight classic\ngm (private): /foe Lair at=20 hidden\ngm: /reveal all")
    table.play("gm: /save Cave\ngm: /end\ngm: /fight\ngm: /load Cave")
    assert table.creature("Lair").at == 20 and "always on 20" in table.card


def test_a_fixed_place_is_refused_where_it_would_mean_nothing():
    Table("gm: /fight").refuses("gm: /foe Lair at=20", "classic")
    Table("gm: /fight classic").refuses("gm: /foe Lair at=20 turns=2", "one place")


@pytest.mark.parametrize("seed", range(4))
def test_a_tie_is_played_in_the_order_that_the_card_shows(seed):
    table = Table("gm: /fight classic\ngm: /foe Ogre, Wolf, Imp", seed)
    table.play("gm: /number Ogre 9, Wolf 9, Imp 9")
    table.begin()
    shown = sorted(table.names, key=table.card.splitlines()[-1].index)
    assert table.finish_round() == [[name] for name in shown]
