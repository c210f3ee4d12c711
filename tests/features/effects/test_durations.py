"""A duration counts the turn in which it was set, whoever takes that turn."""

from random import Random

import pytest

from fsm import runner
from tests.support.table import Table, crypt, rolled


def classic(foe, numbers):
    return Table(
        f"gm: /fight classic\ngm: /foe {foe}\nann: /join Mira\ngm: /number {numbers}\ngm: /begin"
    )


def in_force(table):
    return [effect.name for effect in table.fight.effects]


@pytest.mark.parametrize("loss", ["kill", "remove"])
@pytest.mark.parametrize("how_long", ["1", "until start of Wolf"])
def test_the_rest_of_a_group_carry_an_effect_on(loss, how_long):
    table = classic("Wolf x2", "Wolf 20, Mira 10")
    table.play(f"gm: /go\\n/effect Mira: Prone {how_long}\\n/{loss} Wolf 1\\n/done\nann: /done")
    assert in_force(table) == ["Prone"] and "Wolf 2’s" in table.card
    table.play("gm: /go")
    assert not in_force(table)


def test_among_minions_it_passes_to_those_who_shared_the_turn():
    table = rolled()
    table.play("gm: /go Goblin 5-8\ngm: /effect Mira: Prone 1\ngm: /kill Goblin 5\ngm: /done")
    table.finish_round()
    table.play("ann: /pass\ntom: /pass\nysa: /pass\ngm: /done Goblin 1-4\nann: /done")
    assert in_force(table) == ["Prone"]
    table.play("gm: /go Goblin 6-9")
    assert not in_force(table)


@pytest.mark.parametrize("when", ["gm: /go\n{}\ngm: /done", "gm: /done\n{}"])
def test_an_effect_ends_on_the_turn_of_a_many_turned_foe_in_which_it_was_set(when):
    table = classic("Dragon turns=2\\n/ally Wolf", "Dragon 20 5, Mira 10, Wolf 1")
    table.play("gm: /done\nann: /done\n" + when.format("gm: /effect Mira: Prone 1"))
    table.play("gm: /done Wolf\ngm: /done\nann: /done")
    assert in_force(table) == ["Prone"]
    table.play("gm: /go")
    assert not in_force(table)


@pytest.mark.parametrize("edge", ["start", "end"])
def test_giving_a_turn_back_neither_stretches_an_effect_nor_ends_it(edge):
    before, during = rolled(mira=20), rolled(mira=20)
    effect = f"gm: /effect Mira: Held until {edge} of Mira"
    before.play(f"ann: /go\\n/release\n{effect}")
    assert in_force(before) == ["Held"]
    before.play("ann: /done")
    during.play(f"ann: /go\n{effect}\nann: /release\\n/go\\n/done")
    assert (in_force(before), in_force(during)) == ([], ["Held"])


def test_an_effect_set_in_setup_counts_those_who_join_later():
    table = Table("gm: /fight match repeat=on\\n/foe Ogre\\n/effect Ogre: Slowed 1")
    table.play("ann: /join Mira\ngm: /begin\\n/next\\n/force Ogre\\n/done")
    assert in_force(table) == ["Slowed"]
    table.play("gm: /force Mira\nann: /done")
    assert not in_force(table)


@pytest.mark.parametrize("system", ["odyssey", "match", "team", "clockwise", "classic"])
def test_whatever_the_order_an_effect_of_one_round_ends_as_its_own_turn_comes_round(system):
    for seed in range(6):
        table, random = crypt(f"{system} rolls=auto", "gm: /foe Dragon turns=3", seed), Random(seed)
        table.play("gm: /begin")
        set_in, turns = None, []
        while table.round < 3 and (set_in is None or in_force(table)):
            table.play(f"gm: /go {runner.up(table.fight)[0].name}")
            turn, fight = table.fight.current_round.acting, table.fight
            repeats = fight.current_round.spent.get(turn.who[0], []).count(turn.slot)
            turns.append((table.round, turn.who[0], turn.slot, repeats))
            if set_in is None and (random.random() < 0.2 or len(turns) == 7):
                set_in = turns[-1]
                table.play("gm: /effect Mira: Prone 1")
            if set_in is None or in_force(table):
                table.play(f"gm: /done {table.acting[0]}")
        assert turns[-1] == (set_in[0] + 1, *set_in[1:])


@pytest.mark.parametrize("rounds", [1, 2])
def test_an_effect_set_before_the_fight_lasts_its_rounds_from_the_first(rounds):
    table = crypt("classic rolls=auto", f"gm: /effect Mira: Bless {rounds}").begin()
    while table.round <= rounds:
        assert in_force(table) == ["Bless"]
        table.finish_round()
    assert not in_force(table)


def test_a_round_that_is_all_ahead_counts_as_an_effects_first():
    table = rolled(mira=20, brak=20)
    table.play("gm: /effect Ogre: Bane 1\nann: /done")
    assert in_force(table) == ["Bane"]
    table.finish_round()
    assert not in_force(table)
