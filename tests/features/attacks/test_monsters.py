"""A monster's turn, played from its stat block."""

# ruff: noqa: E501

import json
import re
from copy import copy

import pytest

from bot.chat import Access
from bot.text.spans import plain
from tests.engine.test_secrets import as_players_see
from tests.features.attacks.test_attacks import BLOW, exported, hp, news
from tests.features.attacks.test_saves import effects, fates
from tests.support.table import Table

WYRM = r"""Cinder Wyrm
Huge Dragon, Chaotic Evil
AC 1
HP 200
Saving Throws Dex +0, Con +0, Wis +0
Damage Resistances Bludgeoning from nonmagical attacks
Damage Immunities Fire
Condition Immunities Charmed
Traits
Legendary Resistance (2/Day). If the wyrm fails a saving throw, it can choose to succeed instead.
Magic Resistance. The wyrm has Advantage on saving throws against spells and other magical effects.
Actions
Multiattack. The wyrm makes two Rend attacks and one Tail attack.
Rend. Melee Attack Roll: +40, reach 10 ft. Hit: 9 (1d10 + 4) Slashing damage plus 2 (1d4) Fire damage.
Tail. Melee Attack Roll: +40, reach 15 ft. Hit: 6 (1d4 + 4) Bludgeoning damage. If the target is a Medium or smaller creature, it has the Prone condition.
Breath Weapons (Recharge 6). The wyrm uses one of the following breath weapons.
Fire Breath. Dexterity Saving Throw: DC 15, each creature in a 60-foot Cone. Failure: 21 (6d6) Fire damage. Success: Half damage.
Ash Breath. Constitution Saving Throw: DC 15, each creature in a 30-foot Cone. Failure: 7 (2d6) Necrotic damage.
Legendary Actions
Pounce. The wyrm makes one Rend attack."""
PASTE = "gm (private): /foe " + WYRM.replace("\n", "\\n")
BY = "by Cinder Wyrm"


def lair(first="Cinder Wyrm", seed=1):
    return Table(
        "gm: /fight classic\n"
        "ann: /join Mira hp=900 ac=12 saves dex+3 con+1\n"
        "tom: /join Brak hp=900 ac=12 saves dex+0 con+4 resist=fire\n"
        f"{PASTE}\n"
        f"gm: /number Mira 15, Brak 10, Cinder Wyrm {20 if first != 'Mira' else 5}\\n/begin",
        seed,
    )


def counter(table, name):
    counters = table.state.screen.stats(table.creature("Cinder Wyrm")).counters
    return next(c.now for c in counters if c.name == name)


def whispers(said):
    return [post for post in said.posts if post.to]


def test_an_attack_deals_each_part_of_its_damage():
    table = lair()
    told = news(table.play("gm: /hit Brak: rend"))
    slashing, fire = map(
        int, re.search(r"d10 \((\d+)\) \+ 4 \[slashing\] \+ 1d4 \((\d)\)", told).groups()
    )
    assert hp(table, "Brak") == 900 - slashing - 4 - fire // 2 and "resists fire" in told


def test_a_multiattack_is_one_message_and_goes_round_its_targets():
    table = lair()
    told = news(table.play("gm: /hit Brak, Mira: multiattack"))
    assert re.findall(r"(\w+) → (\w+):", told) == [
        ("Rend", "Brak"),
        ("Rend", "Mira"),
        ("Tail", "Brak"),
    ]
    assert effects(table, "Brak") == ["Prone"] and not effects(table, "Mira")


def test_an_effect_spares_the_big_and_the_immune():
    table = lair()
    table.play("gm (private): /foe Giant hp=90 ac=1 size=huge")
    assert "too big for Prone" in news(table.play(f"gm: /hit Giant {BY}: tail x3"))
    assert "immune to charmed" in news(
        table.play("gm: /hit Cinder Wyrm by Mira: wis 99 then charmed")
    )
    assert not table.fight.effects


def test_a_breath_spends_the_recharge_that_it_shares():
    table = lair()
    assert set(fates(table.play("gm: /hit party: fire breath"))) == {"Mira", "Brak"}
    assert "recharged" not in table.refuses("gm: /hit party: ash breath", "cannot be done")
    table.refuses("gm (private): /hit party: fire breath", "not recharged")
    table.play("gm: /undo\ngm: /hit party: ash")


def test_a_declared_breath_that_is_spent_by_then_gives_the_turn_back():
    table = lair("Mira")
    table.play(
        f"gm: /hit Mira {BY}: fire breath\ngm (private): /ready Cinder Wyrm\\n/hit party: fire breath"
    )
    told = table.play("ann: /done\ntom: /done").text
    assert table.acting == ["Cinder Wyrm"] and "yours to play" in told and "recharge" not in told


def test_a_legendary_action_spends_a_use():
    table = lair("Mira")
    for left in (2, 1, 0):
        assert len(BLOW.findall(news(table.play(f"gm: /hit Mira {BY}: pounce")))) == 1
        assert counter(table, "legendary") == left
    table.refuses(f"gm (private): /hit Mira {BY}: pounce", "too few legendary uses")
    table.play(f"gm: /hit Mira {BY}: rend")


def test_the_groups_menu_has_only_what_was_rolled_and_never_tells_what_is_spent():
    table = lair()
    assert "🎯 Attack" not in table.labels
    assert not re.search("Rend|Breath", table.refuses("gm: /hit Mira: xyz"))
    assert len(table.play("gm (private): /hit").menu) == 6 + 1
    table.play("gm (private): tap Fire Breath\ngm (private): tap All of them")
    assert table.play("gm: tap Attack").menu[:-1] == ["Fire Breath"]
    assert "⌛ Ash Breath: not recharged" in table.play("gm (private): /hit").menu


def test_the_one_foe_who_has_an_attack_need_not_be_named():
    table = lair("Mira")
    table.play("gm (private): /foe Rat x2\\n/hit by Rat: bite +4 1d4")
    assert "Cinder Wyrm → Mira · Pounce" in news(table.play("gm: /hit Mira: pounce adv"))
    assert "Cinder Wyrm → Mira and Brak" in news(table.play("gm: /hit party fire breath"))
    table.refuses("gm: /hit Mira: bite", "Say who attacks")
    table.refuses("ann: /hit Rat 1: rend", "Give the bonus")


def test_a_legendary_action_is_on_the_menu_out_of_turn():
    table = lair("Mira")
    table.play("gm (private): /status")
    assert table.play("gm (private): tap Attack").menu[:-1] == ["Pounce Rend"]
    assert "Pounce" in news(table.play("gm (private): tap Pounce\ngm (private): tap Brak"))
    assert table.up == ["Mira"] and counter(table, "legendary") == 2


def test_each_of_a_group_makes_the_attack_on_its_own_dice():
    table = lair("Mira")
    table.play("gm (private): /minions 3 Rat hp=5\\n/hit by Rat: bite +4 1d4")
    each = news(copy(table).play("gm: /hit Mira, Brak by Rat 1-3: bite each"))
    assert re.findall(r"(Rat \d) → (\w+):", each) == [
        ("Rat 1", "Mira"),
        ("Rat 2", "Brak"),
        ("Rat 3", "Mira"),
    ]
    assert BLOW.findall(each)[1:2] == BLOW.findall(news(table.play("gm: /hit Brak by Rat 2: bite")))


def test_magic_overcomes_a_resistance_to_the_nonmagical():
    table = lair("Mira")
    table.play("gm: /hp Cinder Wyrm -10 bludgeoning\ngm: /hp Cinder Wyrm -10 magic bludgeoning")
    assert hp(table, "Cinder Wyrm") == 200 - 5 - 10
    table.play("ann: /hit: mace +50 10 bludgeoning")
    made = news(table.play("ann: /hit Cinder Wyrm: mace magic x3"))
    assert "resists" not in made and "resists" in news(table.play("ann: /hit Cinder Wyrm: mace x3"))


def test_magic_resistance_gives_advantage_and_shows_one_die():
    plain_dice, magic_dice = [], []
    for words, dice in (("", plain_dice), ("magic", magic_dice)):
        table = lair("Mira")
        for _ in range(12):
            said = table.play(f"ann: /hit Cinder Wyrm: wis 1 {words}")
            dice.append(int(re.search(r"Wyrm \((\d+)\)", news(said))[1]))
    assert all(map(int.__le__, plain_dice, magic_dice)) and plain_dice != magic_dice


def test_legendary_resistance_takes_back_what_the_failure_cost_and_nothing_else():
    table = lair("Mira")
    said = table.play("ann: /hit Cinder Wyrm: wither con 99 41 necrotic half then Slowed 3\\n/done")
    (offer,) = whispers(said)
    assert offer.to == "test:gm" and "wither" in plain(offer.text) and "Resist" not in said.text
    assert table.up == ["Brak"] and hp(table, "Cinder Wyrm") == 159
    table.play("gm: /hp Cinder Wyrm -9\ngm: /effect Cinder Wyrm: Hexed\ngm (private): /status")
    table.refuses(f"tom (private): tap {offer.buttons[0][0].data}", "out of date")
    assert "Legendary Resistance" in news(table.play("gm (private): tap Resist"))
    assert hp(table, "Cinder Wyrm") == 200 - 20 - 9 and effects(table, "Cinder Wyrm") == ["Hexed"]
    assert counter(table, "Legendary Resistance") == 1
    table.refuses("gm (private): tap Resist", "no failed save")
    table.play("gm: /undo")
    assert (hp(table, "Cinder Wyrm"), counter(table, "Legendary Resistance")) == (150, 2)
    assert sorted(effects(table, "Cinder Wyrm")) == ["Hexed", "Slowed"]


def test_legendary_resistance_takes_back_a_death():
    table = lair("Mira")
    table.play("gm: /effect Cinder Wyrm: Hasted\ngm (private): /hp Cinder Wyrm +10 temp")
    table.play("ann: /hit Cinder Wyrm: con 99 300 cold half")
    assert table.creature("Cinder Wyrm").life == "dead"
    table.play("gm: /resist Cinder Wyrm")
    assert hp(table, "Cinder Wyrm") == 60 and effects(table, "Cinder Wyrm") == ["Hasted"]
    assert ["Cinder Wyrm"] in table.finish_round()


@pytest.mark.parametrize(
    "since",
    [
        "gm: /undo",
        "gm: /undo\nann: /hit Cinder Wyrm: other con 99 9",
        "gm: /hp Cinder Wyrm -500",
        "gm (private): /count Cinder Wyrm: Legendary Resistance 0",
    ],
)
def test_a_button_for_a_failure_that_is_past_mending_does_nothing(since):
    table = lair("Mira")
    (offer,) = whispers(table.play("ann: /hit Cinder Wyrm: con 99 40"))
    table.play(since)
    table.refuses(f"gm (private): tap {offer.buttons[0][0].data}", "no failed save")


@pytest.mark.parametrize("spell", ["con 1 40", "con 99 900 half"])
def test_there_is_no_offer_that_would_change_nothing(spell):
    assert not whispers(lair("Mira").play(f"ann: /hit Cinder Wyrm: {spell}"))


def test_a_gm_who_has_left_the_group_is_told_nothing():
    table = lair("Mira")
    table.access["gm"] = Access.OUT
    assert not whispers(table.play("ann: /hit Cinder Wyrm: con 99 40"))


def test_a_monster_plays_the_same_after_an_export():
    table, other = lair(), Table()
    table.play("gm: /hit party: fire breath")
    other.file = json.dumps(exported(table)).encode()
    other.play("gm: /import")
    assert len(BLOW.findall(news(other.play("gm: /hit Mira: multiattack")))) == 3
    other.refuses("gm (private): /hit Mira: fire breath", "not recharged")


def test_monsters_that_differ_only_in_secrets_play_alike_until_a_secret_decides_something():
    plain_one, other = lair("Mira"), lair("Mira")
    plain_one.play("gm (private): /count Cinder Wyrm: Legendary Resistance off")
    other.play(f"gm (private): /hit {BY}: gaze wis 15\ngm (private): /hp Cinder Wyrm saves con+9")
    for line in (
        "ann: /hit Cinder Wyrm: con 99 2d6 half then Slowed",
        "gm: /check Cinder Wyrm: con 1",
        "ann: /undo",
        "ann: /done\\n/log",
        "tom: /done",
        "gm: /hit",
        "gm: /hit Mira: xyz",
        "gm: /hit party: fire breath",
        "gm: tap Attack",
        "gm: tap Fire Breath",
        "ann: /status",
    ):
        assert as_players_see(plain_one, plain_one.say(line)) == as_players_see(
            other, other.say(line)
        ), line


SPIDER = r"""gm (private): /foe Spider\nAC 12\nHP 20\nActions
Web (2/Day). Melee Attack Roll: +5. Hit: 1d4 Poison damage.
Spit (1/Day). Melee Attack Roll: +5. Hit: 1d4 Acid damage.""".replace("\n", "\\n")


def test_each_daily_action_has_uses_of_its_own():
    table = Table(f"gm: /fight classic\nann: /join Mira -50 hp=50 ac=10\n{SPIDER}").begin()
    table.play("gm: /hit Mira: spit\ngm: /hit Mira: web")
    table.refuses("gm (private): /hit Mira: spit", "Spit: used up for the day")
    table.refuses(r"gm (private): /ready: Again.\n/hit Mira: spit", "used up for the day")
    table.play("gm: /hit Mira: web")
    table.refuses("gm (private): /hit Mira: web", "Web: used up for the day")


def test_numbers_typed_in_the_group_replace_a_secret_attack_of_that_name():
    table = lair()
    table.play("gm: /hit Mira: tail +41 1")
    known = table.state.screen.stats(table.creature("Cinder Wyrm")).attacks
    assert [attack.damage for attack in known if attack.name.casefold() == "tail"] == ["1"]


def test_numbers_that_no_foe_has_any_longer_are_not_kept():
    table = Table("gm: /fight\ngm (private): /foe Ogre hp=59 saves dex+1")
    table.play("gm (private): /hp Ogre saves dex+2\ngm (private): /hp Ogre saves dex+3")
    assert [[*stats.saves.values()] for stats in table.state.screen.shared.values()] == [[3]]
