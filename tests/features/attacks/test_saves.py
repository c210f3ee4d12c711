"""/hit with a saving throw, /check, and types of damage."""

import json
import re
from copy import copy

import pytest

from bot.features.attacks import reading
from bot.text.spans import plain
from rules.attacks import Ability, Attack, Ends, Rider, Save
from tests.features.attacks.test_attacks import blows, exported, hp, news
from tests.support.table import Table

FIREBALL = Attack("fireball", save=Save(Ability.DEX, 15, "8d6[fire]", half=True))
ROW = re.compile(r"^[❌✅❔] (.*): (.*)$", re.M)


def cave(dragon="", kobolds=5, how="", seed=1):
    """Mira is up, then Brak, the Dragon and the kobolds. Only Brak's saves are unknown."""
    return Table(
        f"gm: /fight classic {how}\n"
        "ann: /join Mira hp=900 ac=12 saves dex+3 con+1 wis+0\n"
        "tom: /join Brak hp=900 ac=12\n"
        f"gm (private): /foe Dragon hp=900 ac=1 saves dex+7 con+7 wis+7 {dragon}\n"
        f"gm (private): /minions {kobolds} Kobold hp=900 ac=1 saves dex+2 con+0 wis-1\n"
        "gm: /number Mira 20, Brak 15, Dragon 10, Kobold 5\\n/begin",
        seed,
    )


def fates(said):
    """Each target's row, and its die."""
    return {
        name: (fate, int(die))
        for fate, names in ROW.findall(news(said))
        for name, die in re.findall(r"(\w[\w ]*) \((\d+)", names)
    }


def effects(table, name):
    return [e.name for e in table.fight.effects if e.bearer == table.creature(name).id]


@pytest.mark.parametrize(
    "typed",
    [
        "fireball dex 15 8d6 fire half",
        "fireball 8d6 fire dex 15 half",
        "fireball DC 15 Dex 8d6 fire half",
        "fireball: 8d6 fire damage, DC 15 Dex save for half",
        "fireball Dex save DC 15, 8d6 fire, half on a success",
        "fireball dex 15 half 8d6 fire",
        "fireball 8d6 fire half dex 15",
        "dex 15 fireball 8d6[fire] half damage",
        "fireball лов 15 8к6 огнём половина",
        "fireball CD 15 des 8d6 de fuego mitad",
        "fireball SG 15 Ges 8w6 Feuerschaden halb",
    ],
)
def test_a_save_as_people_write_it(typed):
    wanted = reading.read(typed)
    strike = wanted.strike(wanted.attack, None)
    assert strike.attack == FIREBALL and strike.twist.divided == 1


@pytest.mark.parametrize(
    ("typed", "damage", "effects", "save"),
    [
        ("+5 1d8 con 15 then Poisoned", "1d8", (), Save("con", 15, effects=(Rider("Poisoned"),))),
        ("+5 con 15 1d8 then Poisoned", "1d8", (), Save("con", 15, effects=(Rider("Poisoned"),))),
        ("con 15 +5 1d8 then Poisoned", "1d8", (), Save("con", 15, effects=(Rider("Poisoned"),))),
        ("+5 1d8, DC 15 Con 3d6 poison half", "1d8", (), Save("con", 15, "3d6[poison]", True)),
        ("+5 1d8, then Prone and Dazed 2", "1d8", (Rider("Prone"), Rider("Dazed", 2)), None),
        ("+5 then Held until my next turn", "", (Rider("Held", until=Ends.OWN_START),), None),
    ],
)
def test_what_follows_a_hit(typed, damage, effects, save):
    assert reading.read(typed).attack == Attack("", "1d20+5", damage, effects=effects, save=save)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("dex 8d6 fire", "its ability and its DC"),
        ("DC 15 8d6", "its ability and its DC"),
        ("+5 1d8 DC 15 then Prone", "its ability and its DC"),
        ("dex 15 con 12 8d6", "one saving throw"),
        ("dex 150 8d6", "A DC goes"),
        ("dex 15 8d6 crit", "crit"),
        ("+5 1d8 con 15 half", "half"),
        ("+5 1d8 con 15", "what does the save decide"),
        ("wis 15 then", "Then what"),
        ("+5 1d8 then I run away", "an effect?"),
        ("dex 15 8d6 2d6", "quotes"),
    ],
)
def test_a_doubtful_save_is_refused_before_any_die(typed, why):
    cave().refuses(f"ann: /hit Dragon: {typed}", why)


@pytest.mark.parametrize("half", ["half", ""])
def test_damage_is_rolled_once_and_each_target_saves(half):
    table = cave(kobolds=20)
    said = table.play(f"ann: /hit Kobold 1-20: dex 15 8d6 fire {half}")
    (rolled,) = map(int, re.findall(r"\[fire\] = (\d+)", news(said)))
    assert len(fates(said)) == 20 and len(news(said)) < 600
    assert {die + 2 >= 15 for _, die in fates(said).values()} == {True, False}
    for name, (fate, die) in fates(said).items():
        taken = rolled if die + 2 < 15 else rolled // 2 * bool(half)
        assert fate == f"{'Failed' if die + 2 < 15 else 'Saved'}, {taken} damage"
        assert hp(table, name) == 900 - taken
    assert "+2" not in news(said)


def test_an_unknown_bonus_is_left_to_the_gm():
    table = cave()
    said = table.play("gm: /hit party by Dragon: dex 99 10 then Prone")
    assert "GM’s call" in fates(said)["Brak"][0] and "/hp Brak saves dex+2" in news(said)
    assert re.search(r"Mira \(\d+\+3 = \d+\)", news(said))
    assert (hp(table, "Mira"), effects(table, "Mira")) == (890, ["Prone"])
    assert (hp(table, "Brak"), effects(table, "Brak")) == (900, [])
    table.play("tom: /hp Brak saves dex+2\ngm: /hit Brak by Dragon: dex 99 10")
    assert hp(table, "Brak") == 890


def test_the_hit_deals_the_damage_and_the_save_decides_the_effect():
    table, seen = cave(), set()
    for _ in range(30):
        before = hp(table, "Mira")
        said = table.play("gm: /hit Mira by Dragon: +5 3 con 12 then Poisoned")
        is_hit, fate = "miss" not in news(said), fates(said).get("Mira", ("",))[0]
        assert bool(fate) == is_hit and hp(table, "Mira") == before - 3 * is_hit
        assert effects(table, "Mira") == ["Poisoned"] * fate.startswith("Failed")
        seen.add(fate[:5])
        table.say("gm: /clear Mira")
    assert seen == {"", "Faile", "Saved"}


def test_an_effect_counts_rounds_from_the_attackers_turn():
    table = cave()
    table.play("ann: /hit Dragon: wis 99 then Frightened 2")
    table.finish_round()
    assert effects(table, "Dragon") == ["Frightened"]
    table.finish_round()
    table.play("ann: /go")
    assert not effects(table, "Dragon")


def test_the_gms_numbers_with_no_foe_up_are_a_trap():
    table = cave()
    table.play("gm: /effect Brak: Blessed conc Mira\nann: /go")
    twin = copy(table)
    assert news(table.play("gm: /hit Mira: wis 99 then Frightened 2")).startswith("🎯 → Mira · Wis")
    table.play("gm: /hit Brak: dart +50 3 x3 then Dazed until my next turn")
    assert set(fates(table.play("gm (private): /hit party: dex 15 0 half\\nClick."))) == {
        "Mira",
        "Brak",
    }
    assert table.acting == ["Mira"] and hp(table, "Brak") < 900 and not table.fight.shown_attacks
    assert effects(table, "Brak") == ["Blessed", "Dazed"]
    bite = "gm: /hit Brak by Dragon: +5 d100"
    assert blows(table, bite, 1) == blows(twin, bite, 1)
    table.finish_round()
    table.finish_round()
    assert effects(table, "Mira") == ["Frightened"]
    table.play("ann: /go")
    assert not effects(table, "Mira")


def test_a_spell_is_remembered_exported_and_declared():
    table, other = cave(), Table()
    table.play("tom: /hit: fireball dex 15 8d6 fire half")
    other.file = json.dumps(exported(table)).encode()
    other.play("gm: /import")
    assert other.creature("Brak").stats.attacks == (FIREBALL,)
    table.play("tom (private): /ready\\n/hit Kobold 1-3: fireball\ngm: /kill Kobold 2")
    assert "Brak → Kobold 1, 3 · fireball" in table.play("ann: /done").text
    assert hp(table, "Kobold 3") < 900 and table.up == ["Dragon"]


def test_a_hundred_targets_and_no_more():
    table = cave(kobolds=101)
    table.refuses("ann: /hit all Kobold: dex 15 1", "at most 100 targets")
    table.refuses("gm: /check all Kobold: dex 15", "at most 100 targets")
    table.refuses("ann: /hit Kobold 1-60: dex 15 1 x2", "at most 100 saves")
    assert len(fates(table.play("ann: /hit Kobold 1-100: dex 15 8d6 half"))) == 100


def test_an_attack_with_no_room_for_its_effects_is_refused_before_any_die():
    table = cave(kobolds=100)
    table.refuses("ann: /hit all Kobold: dex 1 then Prone, Dazed, Slowed", "200")


def test_a_side_leaves_out_the_caster_and_friends_need_trust():
    table = cave()
    assert "Dragon" not in fates(table.play("gm: /hit foes by Dragon: dex 15 1"))
    assert "Mira" in fates(table.play("ann: /hit Mira, Dragon: dex 15 1"))
    table.refuses("ann: /hit Brak, Dragon: dex 15 1", "played by tom")


def test_attacks_go_round_their_targets():
    table = cave()
    table.play("gm (private): /hp Kobold 2 =1")
    told = news(table.play("ann: /hit Kobold 1-3: +50 1 x6"))
    assert "".join(re.findall(r"→ Kobold (\d):", told)).replace("2", "").count("13") == 2
    assert table.creature("Kobold 2").life == "dead"


def test_a_check_only_rolls_and_is_always_public():
    table = cave()
    before = table.state.screen.foes
    said = table.play("gm (private): /check Kobold 1-5: wis 11")
    assert all((fate == "Passed") == (die - 1 >= 11) for fate, die in fates(said).values())
    assert len(fates(said)) == 5 and table.state.screen.foes == before and not table.acting
    assert re.search(r"Brak \(\d+✗?, \d+✗?\)", news(table.play("tom: /check DC 10 dex adv")))
    table.refuses("tom: /check Mira: dex 10", "played by ann")
    table.refuses("tom: /check Dragon dex 10", "played by the GM")
    table.refuses("tom: /check dex", "the ability and the DC")
    table.refuses("tom: /check dex 10 2d6", "only rolls")
    table.refuses("tom: /undo", "only the GM")


@pytest.mark.parametrize(
    "meanwhile",
    [
        "gm: /check all Kobold: dex 15",
        "gm: /hit Mira by Dragon: dex 15 8d6",
        "ann: /hit Dragon: wis 15 3d6\ngm: /undo",
        "ann: /hit Kobold 5, 4: con 3\ngm: /undo",
    ],
)
def test_nothing_else_shifts_a_save(meanwhile):
    table, spell = cave(), "ann: /hit Kobold 1-5: dex 15 8d6 half"
    twin = copy(table)
    assert fates(table.play(spell)) == fates(twin.play(f"{meanwhile}\n{spell}"))


def test_each_target_has_its_own_die_whoever_else_is_named():
    table = cave()
    alone = fates(copy(table).play("ann: /hit Kobold 4: dex 15 8d6"))
    assert alone.items() <= fates(table.play("ann: /hit Dragon, Kobold 2-5: dex 15 8d6")).items()


@pytest.mark.parametrize(
    ("defences", "damage", "taken", "word"),
    [
        ("immune=fire", "38 fire", 0, "immune to fire"),
        ("resist=fire", "9 огнём", 4, "resists fire"),
        ("vulnerable=cold", "9 frío", 18, "vulnerable to cold"),
        ("resist=fire vulnerable=fire", "9 Feuer", 8, "resists fire"),
        ("resist=fire", "7 slashing + 9 fire", 11, "resists fire"),
        ("resist=fire", "3 fire + 7 cold + 3 fire", 10, "resists fire"),
        ("resist=fire", "3d1+3 fire", 3, "resists fire"),
        ("immune=fire", "7 cold + 9 fire quartered", 2, "immune to fire"),
        ("resist=fire", "9 fire resisted", 4, "fire"),
        ("resist=fire", "9 fire magic", 4, "resists fire"),
        ("resist=fire", "9", 9, "9"),
        ("resist=fire", '9 "fire"', 9, "note: fire"),
    ],
)
@pytest.mark.parametrize("line", ["/hp Dragon -{}", "/hit Dragon by Mira: dex 99 {}"])
def test_defences_apply_to_each_labelled_part(line, defences, damage, taken, word):
    table = cave(defences)
    said = table.play(f"gm: {line.format(damage)}")
    assert hp(table, "Dragon") == 900 - taken
    assert word in "".join(plain(post.text) for post in said.public) + table.play("ann: /log").reply


def test_a_save_halves_before_a_resistance_does_and_a_hit_says_what_was_resisted():
    table = cave("resist=fire")
    table.play("ann: /hit Dragon: dex 1 7 cold + 11 fire half")
    assert hp(table, "Dragon") in (900 - 6, 900 - 7) and "Dragon" in table.names
    made = blows(table, "ann: /hit Dragon: +50 9 fire x5", 1)
    assert all(blow.endswith(("miss.", "9 [fire] → 4 (resists fire)")) for blow in made)


def test_the_button_offers_several_targets():
    table = cave()
    table.play("ann: /hit: fireball dex 15 8d6 fire half")
    assert table.play("ann: tap Attack").menu[0] == "fireball Dex 15 8d6 fire half"
    table.play("ann: tap fireball")
    assert len(fates(copy(table).play("ann: tap All of them"))) == 6
    assert len(fates(copy(table).play("ann: tap Kobold 1–5"))) == 5
    assert len(fates(copy(table).play("ann (reply): kobold 2-3"))) == 2
    table.play("ann: tap Several\nann: tap Dragon\nann: tap Kobold 2\nann: tap Kobold 4")
    assert set(fates(table.play("ann: tap Kobold 2\nann: tap Roll"))) == {"Dragon", "Kobold 4"}
