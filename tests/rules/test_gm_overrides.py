"""What the GM sets by hand takes effect, on those named and no one else."""

import pytest

from tests.support.table import Table, crypt, goblins


def test_skipping_a_minion_leaves_those_who_are_acting():
    table = Table("gm: /fight\\n/minions 5 Goblin\\n/begin\\n/go\ngm: /skip Goblin 5")
    assert (table.acted, table.acting) == (goblins(5), goblins(1, 2, 3, 4))


@pytest.mark.parametrize("system", ["classic", "match", "team", "clockwise"])
def test_skipping_a_latecomer_leaves_the_group_that_is_acting(system):
    table = crypt(f"{system} rolls=auto", "gm: /begin\ngm: /force Goblin\ngm: /minions 1 Goblin")
    table.play("gm: /skip Goblin 10")
    assert (table.acted, table.acting) == (goblins(10), goblins(*range(1, 10)))


def test_a_number_set_before_the_first_turn_decides_who_opens_round_the_table():
    table = crypt("clockwise", "gm: /number Mira 30\ngm: /begin\ngm: /next")
    assert table.up == ["Mira"]
    table.play("gm: /number Brak 31")
    assert table.up == ["Brak"]


@pytest.mark.parametrize("claim", ["", "gm: /go"])
def test_the_odds_of_the_next_draw_leave_out_whoever_is_up(claim):
    table = Table("gm: /fight match\\n/foe Ogre, Wolf, Bat\\n/number Ogre 5, Wolf 6, Bat 7")
    reply = table.play(f"gm: /begin\\n/draw 5\n{claim}\ngm: /odds").reply
    assert reply.splitlines()[1:] == ["Wolf: 50%", "Bat: 50%", "Ogre: 0%"]


@pytest.mark.parametrize("system", ["odyssey", "classic", "match", "team", "clockwise"])
def test_skipping_the_foes_spends_a_turn_of_each_that_has_one_and_is_told_once(system):
    table = crypt(f"{system} dc=99 rolls=auto", "gm: /foe Wolf x3 group=2, Dragon turns=2")
    table.play("gm: /begin\ngm: /force Ogre\ngm: /done")
    said = table.play("gm: /skip foes")
    assert sorted(table.acted) == sorted(table.names[3:])
    assert "are skipped" in said.text and table.log[-1].count("skipped") == 1


def test_done_for_the_foes_ends_the_turn_of_each_that_is_up():
    table = crypt("team", "gm: /number foes 6, party 1\ngm: /begin")
    assert "skipped" not in table.play("gm: /done foes").text
    assert (table.acted, table.up) == (table.names[3:], table.names[:3])
    table.refuses("gm: /done foes")
