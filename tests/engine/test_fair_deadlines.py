"""Only the GM, a turn's first claim and quiet hours still to come lengthen a wait."""

from datetime import UTC, datetime
from random import Random

import pytest

from tests.support import moves
from tests.support.table import Table

HOUR = 3600


def mira_is_up(how="classic", deadline="1d"):
    table = Table(
        rf"""
        gm: /fight {how} deadline={deadline} remind=off\n/foe Ogre
        ann: /join Mira
        tom: /join Brak
        """
    ).begin()
    if not table.up:
        table.play("gm: /next")
    if not table.up:
        table.play("gm: /pick Mira")
    table.play("gm: /force Mira")
    return table


def in_order(deadline="1d"):
    return Table(
        rf"""
        gm: /fight classic deadline={deadline} remind=off\n/foe Ogre
        ann: /join Mira
        tom: /join Brak
        gm: /number Mira 20, Brak 15, Ogre 10\n/begin
        """
    )


def hours_left(table):
    return (table.due - table.now) / HOUR


def quiet_from_now(table, first, last):
    hour = datetime.fromtimestamp(table.now, UTC)
    return f"/quiet {(hour.hour + first) % 24}:{hour:%M}-{(hour.hour + last) % 24}:{hour:%M} UTC"


@pytest.mark.parametrize(
    "stalling",
    [
        r"ann: /release\n/go",
        "ann: /release\nann: /go",
        "ann: /undo\nann: /go",
        "ann: /undo\nann: /redo",
        "ann: /done\nann: /undo",
        "ann: /release\nann: /ready",
        "ann: /give Mira @tom\ntom: /give Mira @ann",
        "tom: /hp =5\ntom: /undo",
    ],
)
def test_only_the_first_claim_of_a_turn_puts_off_its_deadline(stalling):
    table = in_order()
    table.play(f"wait 5h\nann: /go\nwait 23h\n{stalling}")
    assert hours_left(table) == 1
    assert "Mira is skipped" in table.wait(HOUR).text


def test_a_wait_that_its_own_player_left_runs_on_meanwhile():
    table = in_order()
    table.play("wait 3h\nann: /done\nwait 10h\nann: /undo")
    assert hours_left(table) == 11


def test_the_next_player_neither_gains_nor_loses_time_by_an_undo():
    table = in_order()
    table.play("ann: /done\nwait 2h\nann: /undo\nwait 20h\nann: /done")
    assert table.up == ["Brak"] and hours_left(table) == 22


@pytest.mark.parametrize(
    "line", ["gm: /undo", "gm: /give Mira @tom", "gm: /set deadline=24h", r"gm: /pause\n/resume"]
)
def test_the_gm_can_start_a_wait_afresh(line):
    table = in_order()
    table.play(f"ann: /go\nwait 23h\n{line}")
    assert hours_left(table) == 24


def test_each_turn_has_a_first_claim_of_its_own():
    table = in_order()
    table.play("ann: /go\nann: /done\ntom: /done\ngm: /done\nwait 20h\nann: /go")
    assert hours_left(table) == 24


@pytest.mark.parametrize(("deadline", "days"), [("1d", 3), ("8h", 1), ("365d", 1095)])
def test_quiet_hours_stop_a_deadline_for_at_most_sixteen_hours_a_day(deadline, days):
    table = in_order(deadline)
    table.play("ann: /quiet 00:00-23:59 UTC")
    assert 24 * days - 17 <= hours_left(table) <= 24 * days


def test_quiet_hours_that_are_already_past_count_for_nothing():
    table = in_order()
    table.play("wait 23h")
    table.play(f"ann: {quiet_from_now(table, -12, -1)}")
    assert hours_left(table) == 1


def test_quiet_hours_that_were_kept_still_count_once_they_are_changed():
    table = in_order()
    table.play(f"ann: {quiet_from_now(table, 1, 9)}\nwait 10h\nann: /quiet off")
    assert hours_left(table) == 22


def test_quiet_hours_that_are_moved_along_stop_it_no_longer():
    table = in_order()
    for _ in range(9):
        table.play(f"ann: {quiet_from_now(table, 0, 9)}\nwait 8h")
    assert "Mira" in table.acted


STALLING = [
    "/go",
    "/release",
    "/undo",
    "/redo",
    "/ready",
    "/ready off",
    "/status",
    "/rename Mirabel",
    "/join +3",
    "/give Mira @ann",
    r"/release\n/go",
    r"/away\n/back",
    r"/leave\n/join",
]


@pytest.mark.parametrize("how", [*moves.OPENINGS, "classic together=on", "team together=on"])
def test_nothing_that_a_player_does_keeps_a_claimed_turn_past_its_deadline(how):
    for seed in range(3):
        random, table = Random(f"{how} {seed}"), mira_is_up(how)
        turns = table.fight.turns
        for _ in range(12):
            table.say(f"ann: {random.choice(STALLING)}")
            table.wait(2 * HOUR)
        assert table.fight.turns > turns or "Mira" not in " ".join(table.up)
