"""pace=fast, and match's button that ends a turn and draws."""

import pytest

from fsm.charts import CHARTS
from tests import handoffs
from tests.support.table import Table, crypt


def shown(table):
    return table.play("gm: /set").reply


def test_a_fast_pace_sets_three_settings_and_the_written_one_takes_them_back():
    table = crypt("pace=fast")
    assert all(s in shown(table) for s in ("pace=fast", "rolls=auto", "together=on", "trust=on"))
    table.play("gm: /set pace=written")
    assert all(
        s in shown(table) for s in ("pace=written", "rolls=tap", "together=off", "trust=off")
    )


def test_a_setting_given_beside_it_has_the_last_word():
    assert all(s in shown(crypt("trust=off pace=fast")) for s in ("together=on", "trust=off"))


@pytest.mark.parametrize("title", ["Trust no one", "Together on the bridge", "Pace: fast or dead"])
def test_a_title_is_not_read_as_one_of_these_settings(title):
    table = Table(f"gm: /fight {title}")
    assert table.fight.title == title and "pace=written" in shown(table)


def test_an_unknown_pace_is_refused_with_the_choices():
    crypt().refuses("gm: /set pace=warp", "written or fast")


def mira_is_drawn(how="", numbers="Mira 5, Brak 6, Ysolde 7, Ogre 8, Goblin 9"):
    return crypt(f"match {how}", f"gm: /number {numbers}\ngm: /begin\ngm: /draw 5")


@pytest.mark.parametrize(
    "line", ["ann: tap Done and draw", "ann: /done and draw", "ann: /go\nann: tap Done and draw"]
)
def test_one_tap_ends_a_turn_and_draws_the_next(line):
    table, twin = mira_is_drawn(), mira_is_drawn()
    table.play(line)
    twin.play("ann: /done\nann: /draw")
    assert table.acted == ["Mira"] and table.up and table.up == twin.up


def test_done_alone_still_leaves_the_draw_to_be_made():
    table = mira_is_drawn()
    table.play("ann: tap Done")
    assert (table.acted, table.up) == (["Mira"], [])


def test_where_no_draw_follows_the_words_only_end_the_turn():
    table = mira_is_drawn(numbers="Mira 5, Brak 6, Ysolde 7, Ogre 5, Goblin 9")
    table.play("ann: /done and draw")
    assert table.up == ["Ogre"]


@pytest.mark.parametrize(
    "how", ["", "ties=one", "repeat=on", "dice=2 twice=on", "tiebreak=rolloff"]
)
def test_the_button_is_there_just_when_a_draw_follows(how):
    table = crypt(f"match rounds=tap {how}", "gm: /begin\ngm: /next", seed=3)
    while table.phase == "turns":
        if not table.up:
            table.play("gm: /draw")
        table.play("gm: tap ✋")
        offered = any("and draw" in label for label in table.labels)
        table.play("gm: tap Done")
        assert offered == (table.fight.state == "draw")


@pytest.mark.parametrize("system", CHARTS)
def test_a_round_in_which_everyone_has_declared_plays_out_at_once(system):
    table = handoffs.declared(system, seed=1)
    said = table.play("gm: /begin")
    assert table.round == 2 and said.text.count("🎯") == 4
