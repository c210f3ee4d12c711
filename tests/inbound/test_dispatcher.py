"""What the engine does around a step: fetching, faults, seats and the log."""

import pytest

from bot.chat import Input, Signal
from bot.inbound.dispatcher import RETRY_A_FAULTY_TIMER
from bot.store import journal, keys, whole
from bot.text.spans import Refusal, plain
from tests.support.store import shared
from tests.support.table import Table, person, rolled


def handle(table, text="", signal=None):
    """Past the test table, which fails on any fault."""
    table.inputs += 1
    speaker = None if signal else person("gm")
    input = Input(f"input {table.inputs}", table.name, speaker, text, signal=signal)
    return shared().run(table.dispatcher.handle(input))


def damaged(table, field):
    stored = shared().run(whole.read(table.dispatcher.redis, table.name))
    stored.fields[field] = b"not what was stored"
    table._sit_down(table.dispatcher.redis)
    shared().run(whole.write(table.dispatcher.redis, table.name, stored))
    return table


def test_a_platform_that_cannot_fetch_a_file_says_why():
    class Unreachable(Table):
        async def fetch(self, want, key, input):
            raise Refusal("That file has expired.")

    Unreachable("gm: /fight").refuses("gm: /import", "That file has expired.")


def test_a_damaged_undo_step_is_reported_and_left_as_it_is():
    table = Table("gm: /fight\ngm: /foe Ogre")
    damaged(table, b"step:%d" % table.state.steps[-1].number)
    assert "I cannot read this table" in plain(handle(table, "/undo").reply)
    table.play("gm: /foe Wolf")
    assert table.names == ["Ogre", "Wolf"]


@pytest.mark.parametrize("signal", [Signal.TIMER, None])
def test_only_a_timer_that_meets_a_fault_is_put_off(signal):
    table = damaged(rolled(mira=20), b"doc")
    due = table.due
    assert not handle(table, "" if signal else "/status", signal).ok
    assert table.due == (table.now + RETRY_A_FAULTY_TIMER if signal else due)


def test_everyone_at_the_table_is_seated_once():
    table = Table()
    assert handle(table, "/fight").seated == ["test:gm"]
    assert handle(table, "/foe Ogre").seated == []


def test_the_log_is_packed_as_each_bundle_fills():
    table = Table("gm: /fight\ngm: /foe Ogre")

    def items():
        return shared().run(table.dispatcher.redis.ask("LLEN", keys.of("log", table.name)))

    while table.state.logged < journal.BUNDLE - 1:
        table.play(f"gm: /hp Ogre ={table.state.logged}")
    assert items() == journal.BUNDLE - 1
    table.play("gm: /kill Ogre")
    assert items() == 1 and len(table.log) == journal.BUNDLE


def test_a_signal_for_a_chat_with_no_table_makes_none():
    table = Table()
    assert handle(table, signal=Signal.TIMER) is None
    assert shared().run(table.dispatcher.tables.load(table.name)).doc is None


def test_what_a_table_does_not_use_takes_no_room():
    table = rolled(mira=20)
    table.play("ann: /done")
    assert b'"absences"' not in table.doc and b'"stopped"' not in table.doc


def test_a_platform_tells_a_table_something_once_and_changes_nothing():
    table = rolled()
    table.dispatcher.wake = lambda name, *_: None
    before = table.all_that_counts()
    for _ in range(2):
        shared().run(table.dispatcher.tell(table.name, "notice", ["I cannot read this room."]))
    stored = shared().run(whole.read(table.dispatcher.redis, table.name))
    assert repr(stored).count("I cannot read this room.") == 1
    assert table.all_that_counts() == before


def test_only_an_answer_to_an_idle_word_from_a_player_can_be_spared():
    table = rolled()
    table.dispatcher.wake = lambda name, *_: None
    assert [post.spare for post in table.play("ann: /rules").posts] == [True]
    assert [post.spare for post in table.play("gm: /rules").posts] == [False]
    assert not any(post.spare for post in table.play("gm: /done Ogre").posts)


def test_a_gm_is_told_of_a_secret_that_could_not_be_deleted():
    table = Table("gm: /fight")
    table.dispatcher.wake = lambda name, *_: None
    said = table.feed(Input("", table.name, person("gm"), "/foe Ogre hp=59", message="7"))
    [order] = [post for post in said.posts if post.deletes]
    shared().run(table.dispatcher.not_deleted(table.name, order))
    assert "still there" in repr(shared().run(whole.read(table.dispatcher.redis, table.name)))


def test_word_of_a_fault_quotes_the_message_that_met_it():
    table = damaged(rolled(), b"doc")
    asked = Input("asked", table.name, person("gm"), "/status", message="41")
    assert [post.reply_to for post in shared().run(table.dispatcher.handle(asked)).posts] == ["41"]
