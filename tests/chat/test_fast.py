"""pace=fast, and match's button that ends a turn and draws."""

import pytest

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
