"""The finer points of the clocks: outages, quiet hours, deserted tables and floods."""

import pytest

from bot.chat import Input, Signal
from bot.engine.input import flood
from tests.engine.test_fair_deadlines import HOUR, hours_left, in_order, quiet_from_now
from tests.engine.test_side_by_side import team
from tests.support.table import Table, rolled


@pytest.mark.parametrize(
    ("deadline", "late", "given"), [("1d", 59, 0), ("1d", 60, 60), ("100s", 2, 2), ("10m", 5, 0)]
)
def test_a_card_that_went_out_late_gives_the_time_back_unless_it_is_negligible(
    deadline, late, given
):
    table = in_order(deadline)
    due, since = table.due, table.now
    table.now += late
    table.feed(Input("", table.name, text=str(since), signal=Signal.DELIVERED))
    assert table.due == due + given


def test_a_reminder_that_an_outage_made_late_waits_out_quiet_hours():
    table = rolled(mira=20, how="remind=1h")
    table.play(f"ann: {quiet_from_now(table, 2, 10)}")
    table.now += 3 * HOUR
    assert not table.ring().pinged
    assert hours_left(table) == 7 and table.wait(7 * HOUR).pinged == ["ann"]


@pytest.mark.parametrize(("days", "nights"), [(1, 2), (10, 15), (100, 150)])
def test_a_long_deadline_stands_still_every_night(days, nights):
    table = in_order(f"{days}d")
    table.play(f"ann: {quiet_from_now(table, 4, 12)}")
    assert hours_left(table) == 24 * days + 8 * nights


def test_a_deadline_stands_still_only_while_all_who_are_awaited_sleep():
    table = rolled(how="deadline=12h remind=off")
    table.play("gm: /done Ogre\nysa: /away")
    table.play(f"ann: {quiet_from_now(table, 1, 6)}\ntom: {quiet_from_now(table, 4, 9)}")
    assert hours_left(table) == 14


def test_side_by_side_each_deadline_keeps_its_own_players_quiet_hours():
    table = team("deadline=1d")
    table.play(f"ann: {quiet_from_now(table, 1, 9)}\nwait 24h")
    assert table.up == ["Mira"]


def test_side_by_side_only_a_newcomer_has_a_new_deadline():
    table = team("deadline=1d", "wait 10h\ngm: /hp Mira =5\neve: /join Eve\nwait 14h")
    assert table.up == ["Eve"]
    assert "Eve is skipped" in table.wait(10 * HOUR).text


def test_side_by_side_a_character_that_the_gm_hands_over_has_a_new_deadline():
    table = team("deadline=1d", "wait 10h\ngm: /give Mira @eve\nwait 14h")
    assert table.up == ["Mira"]


def test_someone_who_is_back_comes_back_only_once():
    table = rolled(how="remind=off")
    table.play("tom: /away 1h")
    table.now += HOUR
    assert "Brak is back" in table.ring().text and table.due is None


@pytest.mark.parametrize("rounds_before", [0, 300])
def test_a_table_dozes_after_one_whole_round_without_a_word(rounds_before):
    table = Table("gm: /fight classic deadline=1h rolls=auto rounds=tap\nann: /join Mira")
    table.play("gm: /begin yes")
    if rounds_before:
        text = table.play("gm (private): /export").posts[0].file[1]
        table.file = text.replace('"round": 1,', f'"round": {rounds_before},', 1).encode()
        table.play("gm: /import\ngm: /give Mira @ann")
    assert "paused the fight" in table.wait(HOUR).text


def test_a_flood_begins_after_the_same_count_however_long_the_silence_before():
    table = rolled()
    table.play("eve: /rules\nwait 1h")
    assert sum(table.say("eve: /rules").ok for _ in range(flood.BURST + 2)) == flood.BURST + 1


def test_a_move_forgives_the_others_but_not_the_mover():
    table = rolled(mira=20)
    table.play("ann: /rules\ntom: /rules\nann: /done")
    members = table.state.members
    assert members["test:ann"].busy[0] >= 2 and members["test:tom"].busy == (0, 0)


def test_a_timer_that_rings_early_or_on_a_paused_table_does_nothing():
    table = rolled(mira=20, how="deadline=1h")
    assert not table.ring().posts
    table.play("gm: /pause")
    table.now += 2 * HOUR
    assert not table.ring().posts and table.up == ["Mira"]
