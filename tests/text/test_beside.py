"""A word beside an amount is applied, asked about, or shown back as a note."""

import json
import re
from copy import copy
from random import Random

import pytest

from bot.features.attacks import reading as parsing
from bot.text import amounts
from bot.text.dice import rolls
from bot.text.language import speaking
from bot.text.spans import Refusal
from rules.amounts import twisted
from rules.notation import formula, spelt
from tests.features.attacks.test_attacks import BLOW, blows, duel, exported, hp, news
from tests.support.table import Table


def mira(then=""):
    return Table(f"gm: /fight classic\nann: /join Mira hp=20\ngm: /foe Ogre hp=30\n{then}")


@pytest.mark.parametrize(
    ("typed", "now", "most", "temp"),
    [
        ("Mira -9 fire resisted", 16, 20, 0),
        ("Mira -9 (resistant to fire)", 16, 20, 0),
        ("Mira -9 fireball, saved for half", 16, 20, 0),
        ("Mira -9 halved by the ring", 16, 20, 0),
        ("Mira half -9", 16, 20, 0),
        ("Mira -4 doubled", 12, 20, 0),
        ("Mira -5 resisted vulnerable", 16, 20, 0),
        ("Mira -9 poison immune", 20, 20, 0),
        ("Mira -1d1+3 crit", 15, 20, 0),
        ("Mira -2d6+1 maximised", 7, 20, 0),
        ("Mira -1/2", 20, 20, 0),
        ("Mira -2/2", 19, 20, 0),
        ("Mira -5 max", 15, 15, 0),
        ("Mira -5 max hp from the wight", 15, 15, 0),
        ("Mira max -5", 15, 15, 0),
        ("Mira max=15", 15, 15, 0),
        ("Mira max 15", 15, 15, 0),
        ("Mira -25 max", 0, 1, 0),
        ("Mira +5 max", 25, 25, 0),
        ("Mira =10 max 15", 10, 15, 0),
        ("Mira -5 макс. хп", 15, 15, 0),
        ("Mira -5 pg máximos", 15, 15, 0),
        ("Mira +5 врем", 20, 20, 5),
        ("Mira -5 temporal", 15, 20, 0),
        ("Mira temp +5", 20, 20, 5),
        ("Mira +5 (temp hp) from a potion", 20, 20, 5),
        ("Mira -7 from Max", 13, 20, 0),
        ("Mira -7 half-orc's axe", 13, 20, 0),
        ('Mira -7 "already halved"', 13, 20, 0),
    ],
)
def test_hit_points(typed, now, most, temp):
    points = mira(f"gm: /hp {typed}").creature("Mira").stats.hp
    assert (points.now, points.most, points.temp) == (now, most, temp)


def test_a_new_maximum_heals_no_wound_and_is_the_gms_for_a_foe():
    table = mira("ann: /hp -10\nann: /hp max=30")
    assert "Mira (10/30 hp)" in table.card
    table.play("ann: /hp -25 max\ngm: /set trust=on")
    assert "Maximum −25: Mira (5/5 hp)" in table.card
    table.refuses("ann: /hp Ogre -5 max", "Only the GM")
    assert "77" not in table.play("gm: /hp Ogre max=77").text and hp(table) == 77


def test_someone_called_max_is_no_maximum():
    table = mira("tom: /join Max hp=20\ngm: /ally Mad Max hp=20\ngm: /hp Max, Mad Max -5")
    assert [table.creature(n).stats.hp.most for n in ("Max", "Mad Max")] == [20, 20]
    assert hp(table, "Max") == hp(table, "Mad Max") == 15
    table.refuses("ann: /hp -5 Max", "Names come before")


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("halved, пополам, a la mitad, halbiert", "(1d8+3)/2"),
        ("fire resistance, сопротивление огню, resistente al fuego, Resistenz", "(1d8+3)/2"),
        ("double damage, двойной урон, daño doble, doppelter Schaden", "(1d8+3)*2"),
        ("vulnerable, уязвимость, vulnerabilidad, anfällig", "(1d8+3)*2"),
        ("immune, иммунитет, inmune, immun", "(1d8+3)*0"),
        ("critical hit, крит, golpe crítico, kritischer Treffer, CRIT!", "2d8+3"),
        ("max damage, максимальный урон, maximizado, maximiert", "1d8min8+3"),
        ("crit halved", "(2d8+3)/2"),
    ],
)
def test_every_command_reads_a_word_alike_in_every_language(words, damage):
    for word in words.split(", "):
        for language in ("en", "ru", "es", "de"):
            with speaking(language):
                assert untyped(amounts.change(f"Ogre -1d8+3 {word}").amount) == damage, word
                assert spelt(rolls.line(f"1d8+3 {word}")[0].formula) == damage, word
                hit = parsing.read(f"+5 1d8+3 {word}")
                strike = hit.strike(hit.attack, None)
                assert untyped(twisted(formula(strike.attack.damage), strike.twist)) == damage


def untyped(amount):
    return spelt(amount).replace("[fire]", "")


@pytest.mark.parametrize("word", ["twice", "2 times", "дважды", "два раза", "dos veces", "zweimal"])
def test_twice(word):
    assert rolls.line(f"d20+5 {word}")[0].times == 2
    assert parsing.read(f"+9 1d8+3 {word}").times == parsing.read(f"axe {word}").times == 2


@pytest.mark.parametrize("command", ["/hp Ogre -", "/roll ", "/hit Ogre: +5 "])
@pytest.mark.parametrize(
    "typed",
    [
        "2d6 not resisted",
        "2d6 half on a save",
        "2d6 already halved",
        "2d6 nicht halbiert",
        "2d6 без сопротивления",
        "2d6 resisted half",
        "2d6 crit doubled",
        "2d6 slashing, resistant to fire",
        "1d8 slashing + 2d6 fire resisted",
        "1d8 halved + 3",
        "1d8[doubled]+3",
        "2d6 saved",
        "2d6 ignoring temp",
        "2d6 times two",
        "2d6 плюс 3",
        "4d6 best 3",
        "2d20 take highest",
        "2d6 average",
        "2d6 halved, rounded up",
        "2d6 crit?",
    ],
)
def test_a_word_whose_reach_is_in_doubt_is_asked_about(command, typed):
    duel().refuses(f"gm: {command.replace('Ogre:', 'Ogre by Mira:')}{typed}", "change the number?")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/hp Mira -14 crit", "“crit”"),
        ("/hp Mira -9 twice", "“twice”"),
        ("/hp Mira -2d6 max", "“max hp” or “maximised”"),
        ("/hp Mira =12 halved", "“halved”"),
        ("/hp Mira max=0", "at least"),
        ("/hit Ogre: +5 1d8 crit x3", "“crit x3”"),
        ("/hit Ogre: +5 1d8 temp", "“temp”"),
        ("/hit Ogre: +9/4 1d8", "as an attack"),
        ("/hit Ogre: +5 1d8 twice x3", "one count"),
        ("/hit Ogre: +9/+4/-1 1 x7", "at most 20 attacks"),
        ("/hit Ogre: +5 1d1000000*1000 tripled", "1,000,000,000"),
        ("/hit: axe +5 1d8 crit", "each time"),
        ("/hp Mira max", "max=15"),
        ("/roll 6", "/roll d6 or /roll +6"),
        ("/hit Ogre: +5 1d8\\ncrit", "“crit”"),
        ("/roll d20 halved + 3", "“halved”"),
        ("/roll 6d6 4+", "7d10>=8"),
        ("/roll 10-3", "d20+10-3"),
        ("/roll 2 + 2", "d20+2 + 2"),
        ("/roll d20+9/+4", "d20+9, d20+4"),
        ("/roll d20 twice take the higher", "“twice”"),
        ("/roll d100 crit", "“crit”"),
        ("/roll 6d6 count sixes", "“count sixes”"),
        ("/count Mira: Ki max 5", "after a slash"),
    ],
)
def test_a_word_that_does_not_fit_the_command_is_asked_about(line, why):
    duel().refuses(f"ann: {line}", why)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/hp Mira -9 soaked", "9 damage: Mira (491/500 hp) · note: soaked"),
        ("/hp Mira -9 fire resisted", "9 [fire] / 2 = 4 damage: Mira (496/500 hp)"),
        ("/hp Mira -1d1-9", "1d1 (1) − 9 → 0 damage: Mira (500/500 hp)"),
        ("/hit Ogre: +5 1d8 brutal", "Mira → Ogre · note: brutal"),
        ("/hit Ogre: double axe +5 1d8", "Mira → Ogre · double axe\n"),
        ("/roll 2d1 soaked", "= 2 · note: soaked"),
        ("/roll d20 to cross half the bridge", "· note: to cross half the bridge"),
        ("/roll d20 poison resistance", "· note: poison resistance"),
        ("/roll 6d1 count 4+", "6d1>=4 (1, 1, 1, 1, 1, 1) = 0"),
        ("/roll 1d1+2>=3", "= 3 · ≥ 3: success"),
    ],
)
def test_what_is_shown(line, shown):
    assert shown in duel().play(f"ann: {line}").text


@pytest.mark.parametrize("typed", ["1d6>=5", "d6 >= 5", "1d6 success on 5+", "2d6kh1>=5"])
def test_one_die_against_a_number_is_a_check(typed):
    told = Table().play(f'ann: /roll 20#{typed} "recharge"').text
    results = re.findall(r"\(.*\) = (\d) · ≥ 5: (\w+) · note: recharge", told)
    assert len(results) == 20 and {verdict for _, verdict in results} == {"success", "failure"}
    assert all((int(die) >= 5) == (verdict == "success") and int(die) for die, verdict in results)


def natural(blow):
    return int(re.search(r"\((\d+)\)", blow)[1])


def test_crit_makes_any_hit_critical_and_doubles_the_dice_only_once():
    made = blows(duel("hp=9999 ac=15"), "ann: /hit Ogre: +9 1d8+3 crit x20")
    assert {5, 6, 20} <= set(map(natural, made))
    for blow in made:
        assert ("miss" if natural(blow) < 6 else "critical hit!\nDamage: 2d8 (") in blow


@pytest.mark.parametrize("typed", ["crit 19", "crit on 19-20", "(crit 19+)", "крит от 19"])
def test_a_critical_range_is_kept_with_the_attack(typed):
    table = duel("hp=9999 ac=15")
    table.play(f"ann: /hit: axe +9 1d8 {typed}")
    made = blows(table, "ann: /hit Ogre: axe x20", 5)
    assert {18, 19, 20} <= set(map(natural, made))
    assert all(("critical hit!\nDamage: 2d8" in blow) == (natural(blow) >= 19) for blow in made)


def test_each_of_several_bonuses_is_an_attack():
    made = blows(duel(), "ann: /hit Ogre: +9/+4/-1 1d8 twice", 1)
    assert [re.search(r"\) (. \d) =", blow)[1] for blow in made] == ["+ 9", "+ 4", "− 1"] * 2


def test_a_remembered_attack_takes_words_for_this_time_but_keeps_those_of_its_name():
    table = duel("hp=500 ac=1")
    table.play('ann: /hit: axe +9 9\nann: /hit: "Big Crit" +9 1d1\nann: /hit: mix +9 1[a]+2[b]')
    assert "Damage: 9 / 2 = 4" in news(table.play("ann: /hit Ogre: axe resisted x3"))
    assert "Damage: 9\n" in news(table.play("ann: /hit Ogre: axe x3"))
    assert "Damage: 1d1" in news(table.play("ann: /hit Ogre: big crit x3"))
    table.refuses("ann: /hit Ogre: mix resisted", "change the number?")


def test_a_declared_attack_keeps_its_words_and_an_export_its_range_and_bonuses():
    table, other = duel("hp=500 ac=1"), Table()
    typed, line = copy(table), "/hit Ogre: axe +9/+4 1d8 crit 18 halved"
    now = news(typed.play(f"ann: /done\ntom: {line}"))
    ahead = table.play(f"tom: /ready\\n{line}\nann: /done").text
    assert BLOW.findall(now) == BLOW.findall(ahead) and "/ 2 =" in ahead
    other.file = json.dumps(exported(table)).encode()
    other.play("gm: /import")
    (axe,) = other.creature("Brak").stats.attacks
    assert (axe.crit_from, axe.further) == (18, ("1d20+4",))


@pytest.mark.parametrize("ogre", ["hp=500 ac=1", "hp=500"])
def test_damage_is_never_below_nothing(ogre):
    table = duel(ogre)
    made = [blow for blow in blows(table, "ann: /hit Ogre: +9 1d4-9 x9", 1) if "miss" not in blow]
    assert made and all(blow.endswith("− 9 → 0") for blow in made) and hp(table) == 500


def test_any_words_are_read_or_refused():
    pieces = ["crit", "19", "max", "hp", "temp", "half", "twice", "count 4+", "fire", "x2", "adv"]
    pieces += ["not", "from", ",", "(", ")", '"a"', "=5", "+3", "1d6", "/+4", "resisted", "Max"]
    random, read = Random(1), 0
    readers = [(amounts.change, "Ogre -"), (rolls.line, ""), (parsing.read, "axe +5 ")]
    for _ in range(2000):
        reader, start = random.choice(readers)
        words = " ".join(random.choices(pieces, k=random.randint(1, 4)))
        try:
            read += bool(reader(f"{start}{random.choice(['7', '2d6', 'd20', ''])} {words}"))
        except Refusal:
            continue
    assert read > 200
