"""Counters and temporary hit points."""

import json

import pytest

from tests.support import moves
from tests.support.table import Table


def tomb(then=""):
    """Mira is up, and then the Lich."""
    return Table(
        f"""
        gm: /fight classic
        ann: /join Mira hp=20
        gm (private): /foe Lich hp=80
        gm: /number Mira 20, Lich 10
        gm: /begin
        {then}
        """
    )


def counters(table, name):
    held = table.state.screen.stats(table.creature(name)).counters
    return {c.name: f"{c.now}/{c.most}" if c.most else c.now for c in held}


def test_one_refills_as_its_owners_turn_starts_and_not_again_when_it_is_claimed_anew():
    table = tomb("gm (private): /count Lich: legendary 3 refill")
    assert "legendary 2/3" in table.play("gm (private): /count Lich: leg -1").reply
    table.play("ann: /done")
    assert counters(table, "Lich") == {"legendary": "2/3"}
    table.play("gm: /go")
    assert counters(table, "Lich") == {"legendary": "3/3"}
    table.play("gm (private): /count Lich: -1\ngm: /release\ngm: /go")
    assert counters(table, "Lich") == {"legendary": "2/3"}


def test_one_fades_as_its_owners_turn_ends_or_is_skipped():
    table = tomb("ann: /count Frightened 2 fade")
    assert "Frightened 2" in table.card
    table.play("ann: /done\ngm: /done")
    assert counters(table, "Mira") == {"Frightened": 1}
    assert "Frightened ends on Mira" in table.play("gm: /skip").text
    assert counters(table, "Mira") == {}


@pytest.mark.parametrize("how", moves.OPENINGS)
@pytest.mark.parametrize("together", ["off", "on"])
def test_in_every_system_each_follows_its_owners_own_turn(how, together):
    table = Table(
        f"""
        gm: /fight {how} together={together} rolls=auto rounds=tap
        ann: /join Mira
        tom: /join Brak
        gm: /foe Dragon turns=2
        gm: /minions 5 Rat
        gm: /count party, foes: Fear 5 fade
        gm: /begin
        """
    )
    while table.phase != "round_end":
        table.play(f"gm: /done {table.up[0]}" if table.up else "gm: /next")
    left = {name: counters(table, name)["Fear"] for name in table.names}
    assert left == dict.fromkeys(table.names, 4) | {"Dragon": 3}


def test_what_does_not_fade_outlasts_the_fight():
    table = tomb("ann: /count Exhaustion 1\nann: /count Fear 2 fade\nann: /count Parry 0/1 refill")
    table.play("gm: /end\nann: /count Mira: exhaustion +1")
    assert counters(table, "Mira") == {"Exhaustion": 2, "Parry": "1/1"}
    assert "Exhaustion 2" in table.play("ann: /status").reply


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ("Ki 2/3; Ki +5", {"Ki": "3/3"}),
        ("Ki 2/3; Ki −5", {"Ki": "0/3"}),
        ("Ki 2/3; Ki =1", {"Ki": "1/3"}),
        ("Ki 2/3; Ki 4", {"Ki": "4/4"}),
        ("Ki 2; Ki refill", {"Ki": "2/2"}),
        ("Ki refill 2; Ki off", {}),
        ("Ki 1; Ki -1", {}),
        ("Ki +1; Kite 2; Ki+1", {"Ki": 2, "Kite": 2}),
        ('"Slot 3" 2; "slot 3" -1', {"Slot 3": 1}),
    ],
)
def test_changing(lines, left):
    table = tomb("\n".join(f"ann: /count Mira: {line}" for line in lines.split("; ")))
    assert counters(table, "Mira") == left


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ann: /count Mira: Ki", "Give it a number"),
        ("ann: /count Mira: Ki -1", "no such counter"),
        ("ann: /count Mira: Ki 4/3", "second number"),
        ("ann: /count Mira: Ki 1d4", "notation"),
        ("ann: /count Mira: Ki 2 rounds", "cannot read"),
        ("ann: /count Mira: Ki 2 refil", "cannot read"),
        ("ann: /count Mira: Ki 2, Rage 1", "cannot read"),
        ("ann: /count Mira: Ki 2000000", "too big"),
        ("ann: /count Mira Ki 2", "colon"),
        ("ann: /count Lich: legendary 3", "played by the GM"),
    ],
)
def test_refusals(line, why):
    tomb().refuses(line, why)


def test_trust_opens_a_friends_counters_but_not_a_foes():
    table = tomb("gm: /set trust=on\ngm: /ally Wolf\nann: /count Wolf: Rage 2")
    assert counters(table, "Wolf") == {"Rage": 2}
    table.refuses("ann: /count Lich: legendary -1", "the GM’s")


def test_limits():
    table = tomb("\n".join(f"ann: /count {letter * 3} 1" for letter in "abcefghijk"))
    table.refuses("ann: /count more 1", "at most 10")
    table.play("gm (private): /minions 200 Rat hidden\ngm (private): /count Rat: Fear 1")
    table.refuses("gm (private): /count Lich: Fear 1", "at most 200")
    table.play("gm: /reveal all\ngm: /ally Wolf\ngm: /count Wolf: Rage 1")


@pytest.mark.parametrize(
    "line", ["gm: /count Lich: legendary -1", "gm: /count Lich", "ann: /count Lich", "ann: /status"]
)
def test_the_group_hears_the_same_whatever_a_foe_has(line):
    def heard(secret):
        table = tomb(f"gm (private): /count Lich: {secret}")
        return [(said.reply, said.text) for said in map(table.say, (line, "gm: /undo"))]

    assert heard("legendary 3 refill") == heard("legendary 0/3") == heard("Doom 1")


def test_an_undo_takes_back_its_own_change_and_no_other():
    table = tomb("gm (private): /count Lich: legendary 3 refill\ngm: /count Lich: legendary -1")
    table.play("gm (private): /count Lich: legendary -1\ngm (private): /count Lich: Doom 4")
    table.play("gm: /undo")
    assert counters(table, "Lich") == {"legendary": "2/3", "Doom": 4}
    table.play("ann: /done\ngm: /go\ngm: /undo")
    assert counters(table, "Lich") == {"legendary": "2/3", "Doom": 4}


def test_what_an_undo_leaves_can_be_exported_and_imported():
    table = tomb("gm (private): /count Lich: Doom 1\ngm: /count Lich: Doom +1")
    table.play("gm (private): /count Lich: Doom -1\ngm: /undo")
    table.file = table.play("gm (private): /export").posts[0].file[1].encode()
    table.play("gm: /import")
    assert not counters(table, "Lich").get("Doom")


def test_a_hit_takes_temporary_hit_points_first():
    table = tomb("gm: /foe Imp hp=9 ac=0\ngm (private): /hp Imp +50 temp\nann: /hit Imp: +9 4 x3")
    hp = table.state.screen.of_foe(3).hp
    assert hp.now == 9 and hp.temp < 50


SECRETS = """
    ann: /count Exhaustion 1
    ann: /hp +5 temp
    gm (private): /hp Lich +9 temp
    gm (private): /count Lich: legendary 1/3 refill
    gm (private): /count Lich: Fear 2 fade
    gm (private): /foe Spy hidden
    gm (private): /count Spy: Darts 4
"""


def test_a_save_holds_them_at_full_strength():
    table = tomb(SECRETS)
    table.play("gm: /save Tomb\ngm: /end\ngm: /fight\ngm: /load Tomb\ngm: /reveal all")
    assert counters(table, "Lich") == {"legendary": "3/3"}
    assert counters(table, "Spy") == {"Darts": 4}


def test_an_export_holds_them_as_they_are_and_an_import_checks_them():
    first, second = tomb(SECRETS), Table()
    file = first.play("gm (private): /export").posts[0].file[1]
    second.file = file.encode()
    second.play("gm: /import")
    secrets = second.play("gm (private): /status").reply
    assert "80/80 hp +9 temp, legendary 1/3, Fear 2" in secrets and "Spy (Darts 4)" in secrets
    assert "20/20 hp +5 temp, Exhaustion 1" in second.card
    spoilt = (
        ("1", {}, "not there"),
        ("2", {"now": -1}, ">= 0"),
        ("2", {"name": "\u3164"}, "counter"),
    )
    for owner, counter, why in spoilt:
        foes = {owner: {"own": {"counters": [{"name": "Doom", "now": 1} | counter]}}}
        second.file = json.dumps(json.loads(file) | {"screen": {"foes": foes}}).encode()
        second.refuses("gm: /import", why)


def test_an_effect_that_may_be_a_level_is_asked_about():
    table = tomb()
    assert "/count Mira: Exhaustion 1" in table.refuses(
        "ann: /effect Mira: Exhaustion 1", "1 round"
    )
    assert not table.play("ann: /effect Slowed 1").reply
    assert not table.play("ann: /effect Exhaustion 1 round").reply
    table.play("ann: /count Ki 2")
    table.refuses("ann: /clear Mira: Ki", "/count Mira: Ki off")


def test_the_menu_changes_a_counter_by_taps():
    table = tomb("ann: /count Ki 2/3")
    table.play("ann: /count\nann: tap Ki −1")
    assert counters(table, "Mira") == {"Ki": "1/3"}


@pytest.mark.parametrize(
    ("lines", "now", "temp"),
    [
        ("+5 temp", 20, 5),
        ("+5 temp; +3 temp hp", 20, 5),
        ("+5 (temp); temp +8", 20, 8),
        ("+5 thp; -3", 20, 2),
        ("+5 temp from Aid; -7 fire", 18, 0),
        ("-7; +5 temp; +2", 15, 5),
        ("+5 temp; =0 temp", 20, 0),
        ("+5 temp; -9 temp", 20, 0),
        ("+5 temp; =12", 12, 5),
        ('-7; +5 "temp"', 18, 0),
    ],
)
def test_temporary_hit_points_go_first_and_do_not_stack(lines, now, temp):
    hp = (
        tomb("\n".join(f"ann: /hp Mira {line}" for line in lines.split("; ")))
        .creature("Mira")
        .stats.hp
    )
    assert (hp.now, hp.temp) == (now, temp)


def test_they_get_no_one_up():
    assert tomb("ann: /hp -20\nann: /hp +5 temp").creature("Mira").life == "dying"


def test_a_foes_are_secret():
    table = tomb()
    said = table.play("gm (private): /hp Lich +17 temp")
    assert "+17 temp" in said.reply and not said.public
    assert "17" not in table.play("gm: /hp Lich +5 temp").text


def test_undo_and_redo_take_several_steps_or_none():
    table = tomb("ann: /hp -1\nann: /hp -2\nann: /hp -4")
    table.refuses("ann: /undo 4", "only 3 steps")
    table.play("ann: /undo 3")
    assert table.creature("Mira").stats.hp.now == 20
    table.play("ann: /redo 2")
    assert table.creature("Mira").stats.hp.now == 17
    for count in ("0", "11", "all", "-1"):
        table.refuses(f"gm: /undo {count}", "from 1 to 10")
