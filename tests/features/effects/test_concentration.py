"""Effects that last while someone concentrates."""

import re
from copy import copy

import pytest

from tests.support.table import Table


def fight(con="saves con+0", then="", seed=1):
    return Table(
        rf"""
        gm: /fight classic\n/foe Ogre hp=900 ac=1\n/foe Cultist x2 hp=900 saves con+7
        tom: /join Brak hp=900 ac=1
        ysa: /join Ysolde hp=900 ac=1 {con}
        gm: /number Ysolde 20, Brak 15, Ogre 10, Cultist 5\n/begin
        gm: /effect Brak, Ysolde: Haste +2 ac 10 conc Ysolde
        {then}
        """,
        seed,
    )


def in_force(table):
    return sorted({effect.name for effect in table.fight.effects})


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (23, 11), (60, 30), (200, 30)])
def test_the_dc_is_half_the_damage_from_10_to_30(damage, dc):
    table = fight()
    die = re.search(rf"Con {dc} \((\d+)\+0", table.play(f"gm: /hp Ysolde -{damage}").text)
    assert in_force(table) == ["Haste"] * (int(die[1]) >= dc)


def test_a_failure_ends_it_on_everyone_and_tells_her():
    table = fight("saves con-50")
    said = table.play("gm: /hit Ysolde by Ogre: +50 5 x3")
    assert said.text.count("fails to keep") == 1 and not in_force(table)
    assert "Haste ends on Brak and Ysolde" in said.text and "ysa" in said.pinged
    assert "Haste ends" in table.play("tom: /log").reply
    table.play("gm: /undo")
    assert in_force(table) == ["Haste"]


def test_each_blow_calls_for_a_save_and_nothing_else_does():
    table = fight("saves con+50 immune=fire")
    assert table.play("gm: /hit Ysolde by Ogre: +50 5 x2").text.count("keeps concentrating") == 2
    for line in ("Brak -5", "Ysolde +5", "Ysolde -5 fire", "Ysolde =50"):
        table.play(f"gm: /hp {line}")
    assert table.play("gm: /log all").posts[0].file[1].count("keeps concentrating") == 2


def test_an_unknown_bonus_is_left_to_the_gm():
    table = fight("")
    told = table.play("gm: /hp Ysolde -200").text
    assert "the GM’s call" in told and "saves con+2" in told and in_force(table)


@pytest.mark.parametrize(
    "line", ["hp Ysolde =0", "hp Ysolde -900", "down Ysolde", "kill Ysolde", "remove Ysolde"]
)
def test_her_falling_ends_it_with_no_save(line):
    table = fight("saves con+50")
    told = table.play(f"gm: /{line}").text
    assert "Haste ends on Brak" in told and "Con " not in told and not in_force(table)


@pytest.mark.parametrize(
    "line",
    [
        "ysa: /effect Ysolde: Fly conc",
        "ysa: /effect Ysolde: Fly (concentration) 10 rounds",
        "ysa: /effect Ysolde: Fly conc me 10",
        "gm: /effect Ogre: Fly conc Ysolde 10",
        "gm: /effect Ogre: Fly, conc: ysol, until end of Ogre",
        "gm: /effect Ogre: Fly conc Ysolde +2 ac",
        "ysa: /hit Cultist 1-2: con 99 then Fly 10 conc",
    ],
)
def test_her_next_such_spell_ends_it(line):
    table = fight(then=f"gm: /effect Brak: Marked\n{line}")
    assert in_force(table) == ["Fly", "Marked"]
    assert {effect.caster for effect in table.fight.effects} == {0, table.creature("Ysolde").id}


def test_a_number_after_a_name_is_the_creatures_if_there_is_one():
    table = fight(then="gm: /effect Ogre: Bane conc Cultist 2")
    assert table.fight.effects[-1].caster == table.creature("Cultist 2").id
    table.refuses("gm: /effect Ogre: Bane conc Cultist", "Name just one")
    table.refuses("gm: /effect Ogre: Bane conc Nobody", "Nobody")


def test_a_player_cannot_end_anothers_spell_by_naming_them():
    table = fight()
    table.refuses("tom: /effect Brak: Fly conc Ysolde", "Ysolde")
    table.play("gm: /clear party\ntom: /effect Brak: Fly conc Ysolde\ngm: /down Ysolde")
    table.refuses("tom: /effect Brak: Fly conc Ysolde", "is down")


def test_a_foes_save_shows_no_bonus_and_one_for_secret_damage_shows_nothing():
    table = fight(then="gm: /effect Brak: Bane +50 saves conc Cultist 2")
    table.play("gm: /effect Cultist 2: Ward +50 saves\ngm: /hp Cultist 2 =800")
    twin = copy(table)
    secret = table.play("gm (private): /hp Cultist 2 -44")
    assert "Con 22" in secret.reply and not secret.public
    told, told_too = (one.play("gm: /hp Cultist 2 -1").text for one in (table, twin))
    assert told == told_too and "Con 10" in told and "+7" not in told


def test_legendary_resistance_keeps_a_spell_or_shakes_an_effect_off():
    table = fight(then="gm (private): /count Ogre: Legendary Resistance 2")
    table.play("gm (private): /hp Ogre saves con-50 wis-50\ngm: /clear party")
    table.play("gm: /effect Brak: Hex conc Ogre\ngm: /effect Ogre: Held until wis 10")
    said = table.play("gm: /hp Ogre -5")
    assert in_force(table) == ["Held"] and "Legendary" not in said.text
    table.play("gm (private): tap Resist")
    assert table.fight.effects[-1].bearer == table.creature("Brak").id
    table.play("gm: /skip Ogre\ngm (private): tap Resist")
    assert in_force(table) == ["Hex"]


def test_a_spell_does_not_come_back_with_its_bearer_once_its_caster_holds_another():
    table = fight(then="tom: /leave\nysa: /effect Ysolde: Fly conc\ntom: /join Brak")
    assert in_force(table) == ["Fly"]


def test_magic_resistance_is_no_help_in_holding_on():
    def holds(trait, seed):
        block = rf"Hag\nArmor Class 1\nHit Points 900\nCON 10 (+0)\n{trait}"
        table = fight(then=rf"gm (private): /foe {block}", seed=seed)
        assert table.state.screen.stats(table.creature("Hag")).magic_resistance == bool(trait)
        table.play("gm: /effect Brak: Hex 10 conc Hag\ngm: /hp Hag -22")
        return "Hex" in in_force(table)

    trait = "Magic Resistance. The hag has advantage on saving throws against spells."
    held = [holds("", seed) for seed in range(12)]
    assert len(set(held)) == 2 and held == [holds(trait, seed) for seed in range(12)]
