"""What counts as made by someone, so that the store must keep it."""

import pytest

from bot.engine import expiry
from tests.support.table import Table, rolled


@pytest.mark.parametrize("line", ["ann: /help", "ann: /done", "ann: /roll d6", "ann: /status"])
def test_asking_something_makes_nothing(line):
    table = Table()
    table.say(line)
    assert not expiry.is_worth_keeping(table.state)


@pytest.mark.parametrize("line", ["gm: /fight", "gm: /gm", "ann: /quiet 22-7 UTC"])
def test_a_fight_a_gm_or_quiet_hours_are_kept(line):
    assert expiry.is_worth_keeping(Table(line).state)


@pytest.mark.parametrize(
    ("line", "makes"),
    [
        ("zed: /rules", False),
        ("zed: /done", False),
        ("ann: /help", False),
        ("gm: /gm", True),
        ("ann: /status", True),
        ("ann: /quiet 22-7 UTC", True),
        ("gm: /pause", True),
        ("ann: /done", True),
    ],
)
def test_only_what_makes_something_is_worth_waiting_for_the_disk(line, makes):
    table = rolled(mira=20)
    before = expiry.what_was_made(table.state)
    table.say(line)
    assert (expiry.what_was_made(table.state) != before) == makes


def test_changing_ones_quiet_hours_is_worth_waiting_for_the_disk():
    table = Table("ann: /quiet 22-7 UTC")
    before = expiry.what_was_made(table.state)
    table.play("ann: /quiet 23-8 UTC")
    assert expiry.what_was_made(table.state) != before
