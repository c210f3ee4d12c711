"""/hit: attacks that settle themselves."""

import json
import re
from copy import copy
from random import Random

import pytest

from bot.chat import Kind
from bot.features.attacks import reading
from bot.store import whole
from bot.text.attacks import as_if_typed
from bot.text.dice import single
from bot.text.spans import Refusal, plain
from rules import amounts
from rules.attacks import Attack
from rules.notation import spelt
from tests.support.store import shared
from tests.support.table import Table

BLOW = re.compile(r"\dd20\w* \(.*(?:\nDamage.*)?")


def duel(ogre="hp=500 ac=15", how="", seed=1):
    """Mira is up, then Brak, the Ogre and the wolves."""
    return Table(
        f"gm: /fight classic {how}\n"
        "ann: /join Mira hp=500 ac=12\n"
        "tom: /join Brak\n"
        f"gm (private): /foe Ogre {ogre}, Wolf x2 hp=1 ac=1\n"
        "gm: /number Mira 20, Brak 15, Ogre 10, Wolf 5\\n/begin",
        seed,
    )


def hp(table, name="Ogre"):
    creature = table.creature(name)
    return (creature.stats.hp or table.state.screen.of_foe(creature.id).hp).now


def news(said):
    return "\n".join(plain(post.text) for post in said.public if post.kind is Kind.NEWS)


def blows(table, line, count=8):
    return [blow for _ in range(count) for blow in BLOW.findall(news(table.play(line)))]


@pytest.mark.parametrize(
    ("typed", "attack", "edge", "times"),
    [
        ("+5 1d8+3", ("", "1d20+5", "1d8+3"), 0, 1),
        ("−1 7", ("", "1d20-1", "7"), 0, 1),
        ("d20+5, 1d8 + 3", ("", "1d20+5", "1d8+3"), 0, 1),
        ("+5+1d4 2к6 +3 х2", ("", "1d20+5+1d4", "2d6+3"), 0, 2),
        ("long sword +5 adv 1d8 x4", ("long sword", "1d20+5", "1d8"), 1, 4),
        ("axe+5 1d8*2 dis", ("axe", "1d20+5", "1d8*2"), -1, 1),
        ('"+1 axe" +6 1d8 adv dis', ("+1 axe", "1d20+6", "1d8"), 0, 1),
        ("Bite: +4 to hit, 1d6+2 piercing damage", ("Bite", "1d20+4", "1d6+2[piercing]"), 0, 1),
        ("+5 1d8 slashing + 2d6 fire", ("", "1d20+5", "1d8[slashing]+2d6[fire]"), 0, 1),
    ],
)
def test_an_attack_as_people_write_it(typed, attack, edge, times):
    assert reading.read(typed) == reading.Wanted(attack[0], Attack(*attack), edge, times)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ann: /hit Ogre: +5", "bonus with its sign and then the damage"),
        ("ann: /hit Ogre: 1d8+3", "bonus with its sign"),
        ("ann: /hit Ogre: 17 9", "bonus with its sign"),
        ("ann: /hit Ogre: +1 sword +6 1d8", "bonus with its sign"),
        ("ann: /hit Ogre: +5 1d8x4", "+5 1d8!4 or +5 1d8*4"),
        ("ann: /hit Ogre: +5 1d8 2d6", "quotes"),
        ("ann: /hit Ogre: +5 1d8 x21", "x1 to x20"),
        ("ann: /hit Ogre: +5 5d8 x20", "at most 100 dice"),
        ("ann: /hit Ogre: +5 1d8\\nWolf 1: +5 1d8", "a /hit of its own"),
        ("ann: /hit Ogre: sword", "I remember the attack"),
        ("ann: /hit Ogre, Wolf 1: +5 1d8", "one target"),
        ("ann: /hit Wolf: +5 1d8", "Which of Wolf 1–2"),
        ("ann: /hit Mira: +5 1d8", "is the attacker"),
        ("ann: /hit Brak: +5 1d8", "played by tom"),
        ("ann: /hit Ogre by Brak: +5 1d8", "played by tom"),
        ("ann: /hit +5 1d8", "Give the target"),
        ("tom: /hit Ogre: +5 1d8", "not your turn"),
        ("tom: /hit Ogre by Brak: +5 1d8", "not your turn"),
        ("zed: /hit Ogre: +5 1d8", "no character"),
        ("gm: /hit Mira: club", "by Ogre"),
        ("tom: /ready: I wait.\\n/hit Orge: +5 1d8", "Did you mean Ogre?"),
    ],
)
def test_what_is_wrong_is_refused_before_any_die(line, why):
    duel().refuses(line, why)


@pytest.mark.parametrize("typed", ["Wolf 2 +5 1d8", "wolf 2 with axe +5 1d8", "Wolf 2\\n+5 1d8"])
def test_the_colon_may_be_left_out(typed):
    assert "Mira → Wolf 2" in news(duel().play(f"ann: /hit {typed}"))


def test_the_total_is_held_against_the_armour_class_and_the_damage_dealt():
    table, dealt, seen = duel("hp=5000 ac=15"), 0, set()
    for blow in blows(table, "ann: /hit Ogre: +5 1d8+3 x20"):
        die = int(re.search(r"\((\d+)\)", blow)[1])
        seen.add(die)
        assert ("miss" in blow) == (die < 10)
        if die >= 10:
            assert f"Damage: {2 if die == 20 else 1}d8 (" in blow and ") + 3 = " in blow
            dealt += int(blow.rpartition(" ")[2])
    assert {9, 10, 20} <= seen and hp(table) == 5000 - dealt
    assert table.acting == ["Mira"]


@pytest.mark.parametrize(("bonus", "odd", "word"), [("+99", 1, "miss"), ("-99", 20, "critical")])
def test_natural_rolls_overrule_the_total(bonus, odd, word):
    made = blows(duel("hp=5000 ac=15"), f"ann: /hit Ogre: {bonus} 4 x20")
    assert {word in blow for blow in made} == {True, False}
    assert all((word in blow) == (f"({odd})" in blow) for blow in made)
    assert all(blow.endswith(("miss.", "Damage: 4")) for blow in made)


@pytest.mark.parametrize(
    ("damage", "doubled"),
    [
        ("1d8+2d6[fire]+3", "2d8+4d6[fire]+3"),
        ("(1d8+3)*2", "(2d8+3)*2"),
        ("2*1d6", "2*2d6"),
        ("2d6kh1+1", "(2d6kh1+2d6kh1)+1"),
        ("7", "7"),
    ],
)
def test_a_critical_hit_doubles_only_the_dice(damage, doubled):
    assert spelt(amounts.critical(single.formula(damage))) == doubled


@pytest.mark.parametrize(("edge", "keep"), [("adv", max), ("dis", min)])
def test_advantage_and_disadvantage(edge, keep):
    for blow in blows(duel(), f"ann: /hit Ogre: +0 1 {edge} x10", 1):
        first, second, _, total = map(int, re.findall(r"\d+", blow.partition("(")[2])[:4])
        assert total == keep(first, second)


def test_with_no_armour_class_both_rolls_are_left_to_the_gm():
    table = duel("hp=500")
    made = blows(table, "ann: /hit Ogre: +5 1d8 x20", 3)
    assert len(made) == 60 and all("to hit" in blow and "Damage" in blow for blow in made)
    assert hp(table) == 500


def test_attacks_stop_when_the_target_falls():
    told = news(duel().play("ann: /hit Wolf 1: +20 1 x9"))
    assert "attacks were not needed" in told and "Wolf 1 (dead)" in told


def test_a_private_attack_is_posted_to_the_group_and_shows_no_secret():
    table = duel("hp=777 ac=66")
    said = table.play("ann (private): /hit Ogre: +90 1 x3\\nFor the king!")
    assert "For the king!" in news(said) and "Ogre (hurt)" in news(said)
    everything = said.text + said.reply + table.play("ann: /log").reply
    assert not re.search(r"77\d|66", everything)
    table.play("ann: /done\ntom: /done")
    said = table.play("gm (private): /hit Mira: +90 2 x3")
    assert "Ogre → Mira" in news(said) and hp(table, "Mira") < 500 and table.acting == ["Ogre"]


def test_the_gm_may_attack_out_of_turn_and_with_trust_so_may_players():
    table = duel(how="trust=on")
    table.play("gm: /hit Mira by Wolf 2: +1 1\ntom: /hit Ogre: +1 1\ntom: /hit Mira: +1 1")
    assert table.up == ["Mira"] and not table.acting
    table.play("gm: /down Brak")
    table.refuses("tom: /hit Ogre by Brak: +1 1", "is down")


def test_undo_is_the_gms_and_never_rerolls():
    table = duel()
    first = news(table.play("ann: /hit Ogre: +15 3d100 x2"))
    table.refuses("ann: /undo", "only the GM")
    assert "Mira → Ogre" in table.play("gm: /undo").text
    assert hp(table) == 500 and not table.acting
    table.play("gm: /hit Mira by Ogre: +5 1d8\nann: /roll d20\nann: /hp -1d4")
    assert news(table.play("ann (private): /hit Ogre: +15 3d100 x2")) == first


def test_an_attack_stands_though_the_rest_of_its_message_is_refused():
    table = duel()
    said = table.say("ann: /hit Ogre: +50 5 x3\\n/kill Ogre")
    assert not said.ok and "hit" in news(said) and hp(table) < 500


def test_a_named_attack_is_remembered_between_fights_until_forgotten():
    table = duel()
    table.play("ann: /hit Ogre: Sword +5 1d8+3 slashing\nann: /hit: bow +7 1d6")
    assert "kh1" in news(table.play("ann: /hit Ogre: sw adv"))
    table.refuses("ann: /hit Ogre", "Sword or bow")
    table.play("gm: /end\ngm: /fight trust=on\\n/foe Rat\\n/begin\nann: /hit: bow off")
    assert re.search(r"Rat · Sword\n.*\n.* \+ 3 \[slashing\]", news(table.play("ann: /hit Rat")))
    table.play("\n".join(f"ann: /hit: {'a' * n}x +1 1" for n in range(1, 30)))
    table.refuses("ann: /hit Rat: z +1 1", "at most 30")


def test_a_button_offers_the_attacks_and_then_the_targets():
    table = duel()
    assert "🎯 Attack" not in table.labels
    table.play("ann: /hit: sword +50 1d8+3\nann: /hit: bow +7 1d6")
    assert not table.say("tom: tap Attack").ok
    assert table.play("ann: tap Attack").menu[:2] == ["sword +50 1d8+3", "bow +7 1d6"]
    assert table.play("ann: tap sword").menu[:3] == ["Ogre", "Wolf 1", "Wolf 2"]
    assert "Mira → Ogre · sword" in news(table.play("ann: tap Ogre"))
    assert table.acting == ["Mira"] and not table.state.menus


@pytest.mark.parametrize("typed", ["/hit sword", "/hit: sword"])
def test_an_attack_with_no_target_asks_for_one(typed):
    table = duel()
    table.play(f"ann: /hit: sword +5 1d8\nann: {typed}")
    assert "Mira → Wolf 2 · sword" in news(table.play("ann: tap Wolf 2"))


def test_an_attack_is_told_once_though_the_card_has_scrolled_away():
    said = duel().play("wait 1h\nann: /hit Ogre: +5 1d8")
    assert [plain(post.text).count("Mira → Ogre") for post in said.posts].count(1) == 1


def test_foes_who_act_together_are_offered_an_attack_each():
    table = duel()
    table.play("gm: /hit by Wolf: bite +4 1d6\nann: /done\ntom: /done\ngm: /done")
    table.play("gm: tap Attack\ngm: tap bite, each of them")
    told = news(table.play("gm: tap Mira"))
    assert "Wolf 1–2 → Mira" in told and len(BLOW.findall(told)) == 2


@pytest.mark.parametrize("where", ["tom", "tom (private)"])
@pytest.mark.parametrize(
    "typed", ["/ready: I swing.\\n/hit Ogre: +50 7 x2", "/ready\\n/hit Ogre: +50 7 x2\\nI swing."]
)
def test_a_declared_attack_is_rolled_when_the_turn_comes(where, typed):
    table = duel()
    assert "🎯" not in table.play(f"{where}: {typed}").text and hp(table) == 500
    told = table.play("ann: /done").text
    assert told.index("I swing.") < told.index("Brak → Ogre")
    assert hp(table) == 500 - 7 * told.count("Damage: 7") < 500 and table.up == ["Ogre"]
    table.refuses("ann: /undo", "only the GM")


def test_a_declared_attack_falls_as_it_would_have_if_typed():
    typed, declared = duel(), duel()
    now = typed.play("ann: /done\ntom: /hit Ogre: +5 1d100 x3")
    ahead = declared.play("tom: /ready\\n/hit Ogre: +5 1d100 x3\nann: /done")
    assert BLOW.findall(news(now)) == BLOW.findall(ahead.text) != []


@pytest.mark.parametrize("fall", ["/kill Ogre", "/remove Ogre", "/down Ogre"])
def test_if_the_target_has_fallen_the_turn_is_claimed_and_its_player_pinged(fall):
    table = duel()
    table.play(f"tom (private): /ready: I swing.\\n/hit Ogre: +5 7\ngm: {fall}")
    said = table.play("ann: /done")
    assert table.acting == ["Brak"] and said.pinged == ["tom"]
    assert "Brak: the target has fallen" in said.text and "I swing" not in said.text


def test_a_declared_attack_follows_its_target_through_a_change_of_name():
    table = duel()
    table.play("tom: /ready\\n/hit Ogre: +50 7 x3\ngm: /rename Ogre: Grukk")
    assert "Brak → Grukk" in table.play("ann: /done").text
    assert hp(table, "Grukk") < 500 and "Brak" in table.acted


def test_a_declared_attack_at_one_of_several_asks_which():
    table = duel()
    table.refuses("tom: /ready: At the wolf!\\n/hit Wolf: +50 7 x3", "Which of")
    table.play("tom: tap Wolf 2\nann: /done")
    assert table.creature("Wolf 2").life == "dead"


def test_a_declared_turn_ends_though_its_first_attack_was_enough():
    table = duel()
    table.play("tom: /ready\\n/hit Wolf 1: axe +50 1 x5\\n/hit Wolf 1: axe\\n/hit Ogre: axe")
    told = table.play("ann: /done").text
    assert told.count("→ Wolf 1") == told.count("→ Ogre") == 1 and table.up == ["Ogre"]


def test_declared_attacks_have_limits():
    table = duel()
    table.refuses("tom: /ready" + "\\n/hit Ogre: +5 1 x11" * 2, "at most 20 attacks")
    table.play("gm: /ready Wolf\\n/hit Mira: +1 1 x20\n" * 5)
    table.refuses("gm: /ready Wolf\\n/hit Mira: +1 1", "at most 100 attacks")


def test_any_text_is_an_attack_that_reads_back_or_is_refused():
    random, read = Random(1), 0
    pieces = ["+5", "-1", "d20", "1d8", "7", "x2", "adv", "axe", "fire", ",", "(", ")", '"', "+"]
    pieces += ["[a]", "*2", "!", "kh1", ":", "to hit", ">=3", "damage"]
    for _ in range(6000):
        typed = "+5 " * random.randint(0, 1) + "".join(
            piece + random.choice(["", " ", " "])
            for piece in random.choices(pieces, k=random.randint(1, 5))
        )
        try:
            attack = reading.read(f"axe {typed}").attack
        except Refusal:
            continue
        if attack:
            read += 1
            assert as_if_typed(attack) == attack, typed
    assert read > 100


def armed():
    table = duel()
    table.play("ann: /hit: sword +5 1d8+3 slashing\ngm: /hit by Wolf: bite +4 2d4!")
    return table


def exported(table):
    return json.loads(next(post.file for post in table.play("gm: /export").posts if post.file)[1])


def test_attacks_go_through_undo_export_and_saves():
    table, other = armed(), Table()
    other.file = json.dumps(exported(table)).encode()
    other.play("gm: /import")
    assert other.fight.shown_attacks == table.fight.shown_attacks != {}
    assert other.creature("Mira").stats.attacks == table.creature("Mira").stats.attacks != ()
    table.play("gm: /save Den\ngm: /undo")
    table.refuses("gm: /hit Mira by Wolf: bite", "Give the bonus")
    table.play("gm: /redo\ngm: /end")
    assert table.creature("Mira").stats.attacks and not table.fight.shown_attacks
    assert "2d4!" in "".join(
        blows(table, "gm: /fight\\n/load Den\\n/hit Brak by Wolf: bite\\n/end", 1)
    )


def test_attacks_and_declared_ones_are_in_the_keys_that_a_backup_holds():
    table, restored = armed(), Table()
    table.play("tom (private): /ready\\n/hit Ogre: +50 7 x3")
    restored.inputs = table.inputs
    restored.take_over(shared().run(whole.read(table.dispatcher.redis, table.name)))
    assert "Brak → Ogre" in restored.play("ann: /hit Ogre: sword\\n/done").text


@pytest.mark.parametrize(
    "damage",
    [
        {"to_hit": "5"},
        {"to_hit": "", "damage": ""},
        {"damage": "1000d6"},
        {"damage": "1d6r1"},
        {"name": ""},
        {"note": "x" * 200},
    ],
)
def test_an_imported_attack_is_read_as_if_typed(damage):
    table = armed()
    file = exported(table)
    next(iter(file["game"]["fight"]["shown_attacks"].values()))[0] |= damage
    table.file = json.dumps(file).encode()
    table.refuses("gm: /import", "cannot import")


def test_the_gm_sees_declared_targets_but_not_a_players_private_ones():
    table = duel()
    table.play(
        "tom (private): /ready\\n/hit Wolf 2: +1 1\ngm (private): /ready Ogre\\n/hit Mira: +1 1"
    )
    declared = table.play("gm (private): /status").reply.partition("Declared")[2]
    assert "Ogre: 🎯 Mira" in declared and "Wolf" not in declared


@pytest.mark.parametrize("declared", [False, True])
@pytest.mark.parametrize("words", ["", "crit", "adv", "immune"])
def test_the_choice_of_target_steers_no_later_die(words, declared):
    """One is missed, one is hit, one has no armour class and one has no hit points."""
    table, later = duel("hp=99999 ac=1"), set()
    table.play("gm (private): /foe Wall hp=99999 ac=99, Fog hp=99999, Post ac=1")
    for target in ("Wall", "Ogre", "Fog", "Post"):
        twin, first = copy(table), f"/hit {target}: +5 d1000 {words} x5"
        twin.play(f"tom: /ready\\n{first}\nann: /done" if declared else f"ann: {first}")
        by = "Brak" if declared else "Mira"
        later.add(tuple(blows(twin, f"gm: /hit Ogre by {by}: +5 d1000 x5", 1)))
    assert len(later) == 1 and any("Damage" in blow for blow in later.pop())


def test_maximised_damage_reaches_the_dice_within_brackets():
    table = Table("gm: /fight\nann: /join Mira hp=90\ngm: /hp Mira -(2d6+1)*2 maximized")
    assert table.creature("Mira").stats.hp.now == 90 - 26
