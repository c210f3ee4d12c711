"""Under together=on, deadlines and undo follow each one's own turn."""

from copy import copy
from random import Random

import pytest

from bot.engine import state
from tests.systems.test_together import PARTY, numbered

HOUR = 3600


def team(how="", then=""):
    return numbered(f"team {how}", "party 6, foes 1", then)


def test_a_claim_puts_off_its_own_deadline_and_no_one_elses():
    table = team("deadline=1d", "wait 10h\nann: /go\nwait 5h\ntom: /done")
    table.wait(9 * HOUR)
    assert (table.acted, table.up) == (["Brak", "Ysolde"], ["Mira"])
    table.wait(10 * HOUR - 1)
    assert table.up == ["Mira"]
    assert "Mira is skipped" in table.wait(1).text


def test_all_who_are_late_are_skipped_at_the_one_deadline():
    table = team("deadline=1d", "wait 24h")
    assert table.acted == PARTY


def test_quiet_hours_stop_only_the_sleepers_deadline():
    table = team("deadline=1d", "tom: /quiet 23-07 UTC\nwait 24h")
    assert table.up == ["Brak"]
    table.wait(8 * HOUR)
    assert table.up == ["Ogre"]


def test_one_who_comes_up_later_has_a_whole_deadline_and_adds_nothing_to_the_others():
    table = numbered("classic deadline=1d", then="wait 20h\ngm: /kill Ogre\nwait 4h")
    assert table.up == ["Ysolde"]
    table.wait(20 * HOUR - 1)
    assert table.up == ["Ysolde"]


def test_a_neighbours_return_does_not_put_off_the_deadline_of_one_who_was_up_alone():
    table = team("deadline=1d", "ann: /done\ntom: /done\nysa: /done\ntom: /away\nysa: /away")
    table.play("gm: /done\ngm: /number party 6, foes 1\nwait 20h\ntom: /back\nwait 4h")
    assert (table.acted, table.up) == (["Mira"], ["Brak"])


@pytest.mark.parametrize(
    "stalling", [r"ann: /release\n/go", "ann: /done\nann: /undo", "tom: /go\nann: /undo\nann: /go"]
)
def test_nothing_but_the_first_claim_puts_it_off(stalling):
    table = team("deadline=1d", f"ann: /go\nwait 23h\n{stalling}\nwait 1h")
    assert "Mira" in table.acted


def test_only_those_yet_to_end_are_reminded_each_from_their_own_claim():
    table = team(then="tom: /done\nwait 6h\nann: /go")
    assert table.wait(6 * HOUR).pinged == ["ysa"]
    assert table.wait(6 * HOUR).pinged == ["ann"]


def test_a_player_takes_back_their_own_turn_and_leaves_those_taken_since():
    table = team(then="gm: /down Mira for 3\nann: /go\nann: /done\ntom: /done\nysa: /go")
    table.play("ann: /undo")
    assert (table.acted, table.acting) == (["Brak"], ["Mira", "Ysolde"])
    table.play("ann: /undo")
    assert (table.acting, table.creature("Mira").timer) == (["Ysolde"], 3)
    table.play("ann: /redo\nann: /redo")
    assert (table.acted, table.acting) == (["Mira", "Brak"], ["Ysolde"])


def test_the_steps_that_were_passed_over_are_undone_without_it():
    table = team(then="ann: /done\ntom: /done\nann: /undo\ntom: /undo")
    assert (table.acted, table.up) == ([], PARTY)


def test_a_step_that_another_has_built_on_stays():
    table = team("trust=on", "gm: /hp Brak =10\nann: /hp Brak -3\ntom: /hp -2")
    table.refuses("ann: /undo", "not yours")


def test_a_turn_stays_once_the_foes_are_up_or_the_gm_has_moved():
    team(then="ann: /done\ntom: /done\nysa: /done").refuses("ann: /undo", "not yours")
    team(then="ann: /done\ngm: /foe Bat").refuses("ann: /undo", "not yours")


@pytest.mark.parametrize(
    "ruling", ["/effect Ogre: Slowed", "/hp Brak =5", "/done Brak", "/skip Brak", "/go Ysolde"]
)
@pytest.mark.parametrize("then", ["", "ysa: /hp =4"])
def test_an_undo_never_passes_over_the_gms_step_however_harmless(ruling, then):
    team(then=f"ann: /done\ngm: {ruling}\n{then}").refuses("ann: /undo", "not yours")


def test_nor_over_a_deadlines():
    table = team("deadline=1d", "wait 10h\nann: /go\ntom: /go\nann: /done\nwait 14h")
    assert table.acted == ["Mira", "Ysolde"]
    table.refuses("ann: /undo", "not yours")


@pytest.mark.parametrize(
    ("how", "numbers", "then"),
    [
        ("team", "party 6, foes 1", ""),
        ("classic", "Mira 20, Brak 15, Ysolde 12, Ogre 10", ""),
        ("match", "Mira 7, Brak 7, Ysolde 7, Ogre 10", "gm: /draw 7"),
    ],
)
def test_taking_back_a_step_leaves_what_playing_without_it_would_have(how, numbers, then):
    def outline(table):
        effects = sorted(state.encode(effect) for effect in table.fight.effects)
        return sorted(table.up), sorted(table.acting), table.acted, effects, table.fight.turns

    start = numbered(how, numbers, f"{then}\ngm: /effect party: Held until end of Mira")
    for seed in range(8):
        random, table, twin = Random(seed), copy(start), copy(start)
        table.play(f"ann: {random.choice(['/go', '/done', '/effect Mira: Blessed 1'])}")
        for line in ("tom: /go", *random.sample(["tom: /done", "ysa: /go", "ysa: /hp =4"], 2)):
            table.play(line)
            twin.play(line)
        table.play("ann: /undo")
        assert outline(table) == outline(twin)


@pytest.mark.parametrize("name", PARTY)
def test_the_gm_skips_one_and_the_others_stay_up(name):
    table = team(then=f"gm: /skip {name}")
    assert (table.acted, table.up) == ([name], [other for other in PARTY if other != name])


def test_no_one_is_skipped_twice():
    team(then="ann: /done").refuses("gm: /skip Mira")
