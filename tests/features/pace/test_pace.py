"""Declared turns and timers, on an injected clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.common.quiet_hours import QuietHours
from bot.text.spans import plain
from fsm.charts import CHARTS
from tests.support.table import Table, crypt, goblins, rolled

DECLARE_ALL = """
    ann: /ready: I stab.
    tom (private): /ready: I smash.
    ysa: /ready: I cast.
    gm (private): /ready Ogre: It roars.
    gm: /ready Goblin: They swarm.
"""


@pytest.mark.parametrize("system", CHARTS)
def test_a_round_in_which_all_have_declared_runs_to_its_end_in_one_message(system):
    more = "gm: /ready Goblin: More.\n" * 2 * (system in ("odyssey", "shadowdark"))
    table = crypt(system, DECLARE_ALL + more)
    said = table.play("gm: /begin")
    assert table.round == 2 and not table.state.screen.declared
    assert [post.fresh for post in said.public] == [False, True]
    assert all(words in table.card for words in ("I stab.", "I smash.", "It roars.", "They swarm."))


def test_declared_turns_keep_the_order_of_play_first_come_first_served():
    table = rolled()
    table.play("ysa: /ready: First.\nann: /ready: Second.")
    assert table.acted == []
    table.play("gm: /done Ogre")
    assert table.acted == ["Ogre", "Ysolde"]
    table.play("gm: /done")
    assert table.acted[2:] == [*goblins(1, 2, 3, 4), "Mira"]


def test_with_no_text_the_bot_claims_and_pings():
    table = rolled()
    assert table.play("tom: tap Ready\ngm: /done Ogre").pinged == ["tom"]
    assert table.acting == ["Brak"]


def test_a_declaration_gives_one_turn_carries_over_the_round_and_makes_the_roll():
    table = rolled(mira=20)
    table.play("ann: /done\nann: /ready: Again.")
    table.finish_round()
    assert 1 in table.fight.current_round.rolls
    table.play("gm: /next")
    table.finish_round()
    assert table.round == 3 and not table.fight.current_round.rolls


def test_a_private_declaration_stays_private_until_played():
    table = rolled()
    assert not table.play("tom (private): /ready: Secret plan.").public
    assert "⏳" not in table.play("ann: /status").text
    assert "Secret plan" not in table.play("gm (private): /status").reply
    assert "Secret plan" in table.play("gm: /done Ogre").text


def test_a_declaration_is_dropped_with_a_word_if_its_character_dies():
    table = rolled()
    said = table.play("ann: /ready: Open.\ntom (private): /ready: Secret.\ngm: /kill Mira, Brak")
    assert "declared for Mira is dropped" in said.text and "declared for Brak" not in said.text
    assert [post.to for post in said.posts if post.to] == ["test:tom"]


def test_ready_off_cancels_and_undo_cancels_what_it_played():
    table = rolled()
    table.play("ann: /ready: A.\nann: /ready off\ntom: /ready: B.\ngm: /done Ogre")
    assert table.acted == ["Ogre", "Brak"]
    table.play("gm: /undo\ngm: /done Ogre")
    assert table.acted == ["Ogre"]


def test_the_bot_rolls_for_the_absent_after_four_hours():
    table = crypt(then="gm: /begin\nann: /seize 20\nwait 3h59m")
    assert table.phase == "seize"
    table.play("wait 1m")
    assert table.phase == "turns" and len(table.fight.current_round.rolls) == 3


def test_reminders_ping_only_those_awaited_the_gm_included_and_stop_after_three():
    table = rolled()
    assert not table.play("wait 11h").posts
    said = table.play("wait 40d")
    assert (len(said.posts), said.pinged, table.due) == (3, ["gm"], None)
    assert table.play("gm: /done Ogre\ntom: /go\nwait 12h").pinged == ["tom"]


def test_after_a_long_outage_there_is_one_reminder_and_the_fight_is_all_there():
    table = rolled(mira=20)
    before = table.all_that_counts()
    table.now += 40 * 86400
    assert len(table.wait(3600).posts) == 1
    assert table.all_that_counts() == before


def test_a_timer_that_comes_twice_fires_once():
    table = rolled(mira=20, how="deadline=1d remind=off")
    table.play("wait 1d")
    assert not table.ring().posts and table.acted == ["Mira"]


def test_idle_tables_have_no_timer():
    assert crypt().due is None and rolled(how="remind=off").due is None


def test_a_deadline_shows_on_the_card_skips_and_can_be_undone():
    table = rolled(20, 20, how="deadline=1d")
    assert "⏰ Deadline Tue 6 Jan 12:00 UTC" in table.card
    table.play("wait 1h\ntom: /go\nwait 23h")
    assert table.acted == []
    assert "Brak is skipped" in table.play("wait 1h").text
    table.play("gm: /undo\nwait 23h")
    assert table.acting == ["Brak"]


def test_a_deadline_makes_an_awaited_roll_and_never_skips_the_gm():
    table = crypt("deadline=1h autoroll=off dc=25", "gm: /begin\nwait 1h")
    assert table.fight.current_round.rolls
    table.play("wait 30d")
    assert table.up[0] == "Ogre" and "Ogre" not in table.acted


def test_after_a_round_with_no_human_the_fight_pauses_and_pings_the_gm_once():
    table = Table(
        "gm: /fight deadline=1h\nann: /join Mira\ngm: /foe Ogre\n"
        + "gm: /ready Ogre: Grr.\ngm: /begin"
    )
    said = table.play("wait 9d")
    assert said.text.count("I have paused") == 1 and table.due is None
    table.play("gm: /foe Bat")
    assert table.due is not None


def test_quiet_hours_put_off_reminders_and_stop_the_deadline():
    table = rolled(mira=20, how="deadline=14h", then="ann: /quiet 23-08 Europe/Berlin")
    assert "Deadline Tue 6 Jan 11:00 UTC" in table.card
    assert not table.play("wait 18h59m").posts
    assert table.play("wait 1m").pinged == ["ann"]


@pytest.mark.parametrize(
    ("evening", "hours"), [("2026-03-28", 8), ("2026-10-24", 10), ("2026-06-01", 9)]
)
def test_quiet_hours_follow_the_wall_clock_across_daylight_saving(evening, hours):
    start = (
        datetime.fromisoformat(f"{evening}T23:00")
        .replace(tzinfo=ZoneInfo("Europe/Berlin"))
        .timestamp()
    )
    quiet = QuietHours(23 * 60, 8 * 60, "Europe/Berlin")
    assert not quiet.covers(start - 1) and quiet.put_off(start) - start == hours * 3600


def test_away_for_a_time_comes_back_by_itself():
    table = rolled(mira=20)
    table.play("ann: /away 3d")
    assert table.up[0] == "Ogre"
    assert "Mira is back" in table.play("wait 3d").text
    assert table.up == ["Mira"]


def test_pause_stops_every_clock_and_resume_restarts_them():
    table = rolled(mira=20, how="deadline=1d")
    assert not table.play("gm: /pause\nwait 9d").posts
    table.play("gm: tap Resume\nwait 23h")
    assert table.acted == []


def test_a_nudge_is_once_an_hour():
    table = rolled(mira=20)
    assert table.play("tom: /nudge").pinged == ["ann"]
    table.refuses("ysa: /nudge", "an hour")
    assert table.play("wait 1h\nysa: /nudge").pinged == ["ann"]


def test_the_log_tells_what_you_missed():
    table = rolled(mira=20)
    table.play("ann: /done\ngm: /done Ogre\ngm: /kill Goblin 1")
    assert table.play("ann: /log").reply.endswith("move\n\nRound 1\n✓ Ogre\n💀 Goblin 1 is dead.")
    [post] = table.play("ann: /log all").posts
    assert "2026-01-05 12:00 UTC  ⚡ Mira  20+5 = 25" in post.file[1]


def test_the_summary_times_the_fight_and_its_rounds():
    table = rolled()
    table.play("wait 26h")
    table.finish_round()
    assert "It took 1d 3h. Rounds: 1d 2h, 1h." in table.play("wait 1h\ngm: /end").text


@pytest.mark.parametrize("blow", ["gm: /down Mira", "gm: /hp Mira =0/9"])
def test_a_declaration_is_dropped_when_its_character_goes_down(blow):
    table = rolled()
    table.play("ann: /ready: I charge.")
    assert "declared for Mira is dropped" in table.play(blow).text
    assert "I charge" not in table.play("gm: /done Ogre").text


def test_a_declaration_made_while_dying_stands_until_the_next_fall():
    table = rolled()
    table.play("gm: /down Mira\nann: /ready: I cling on.")
    assert "I cling on" in table.play("gm: /done Ogre").text
    table.play("ann: /ready: I cling on.\ngm: /revive Mira")
    assert "is dropped" in table.play("gm: /down Mira").text


def test_word_of_a_dropped_secret_goes_to_its_author_and_not_to_who_else_speaks_in_private():
    table = rolled()
    said = table.play("tom (private): /ready: Secret.\ngm (private): /kill Brak")
    told = [post.to for post in said.posts if "is dropped" in plain(post.text)]
    assert told == ["test:tom"]
