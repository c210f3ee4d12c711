"""What a platform has noticed about a card or a chat."""

import pytest

from bot.chat import Input, Kind, Signal
from bot.engine.state import HOUR
from tests.support.store import shared
from tests.support.table import Table, person, rolled


def signal(table, what, slot):
    said = table.feed(Input("", "", text=slot, signal=what))
    return [post for post in said.posts if post.kind is Kind.CARD and post.fresh]


@pytest.mark.parametrize("what", [Signal.CARD_DELETED, Signal.CARD_BURIED])
def test_only_the_live_card_is_posted_again_and_it_pings_no_one(what):
    table = rolled(mira=20)
    first = table.live
    [again] = signal(table, what, first.slot)
    assert again.slot != first.slot and again.buttons == first.buttons and not again.pings
    table.now += HOUR
    assert not signal(table, what, first.slot)


def test_a_buried_card_comes_back_once_an_hour_at_most():
    table = rolled(mira=20)
    assert signal(table, Signal.CARD_BURIED, table.live.slot)
    table.now += HOUR - 1
    assert not signal(table, Signal.CARD_BURIED, table.live.slot)
    table.now += 1
    assert signal(table, Signal.CARD_BURIED, table.live.slot)


def test_a_table_follows_its_chat_and_so_does_what_is_still_sent_to_the_old_one():
    table = rolled(mira=20)
    old, move = table.name, table.dispatcher.move
    assert not shared().run(move(old, old))
    assert shared().run(move(old, f"{old}00"))
    late = Input("late", old, person("ann"), "/done")
    assert shared().run(table.dispatcher.handle(late)).ok
    table.name = f"{old}00"
    table.play("gm: /status")
    assert table.acted == ["Mira"]


def test_a_table_never_moves_onto_one_that_has_had_a_fight():
    table, other = rolled(mira=20), Table()
    other._sit_down(table.dispatcher.redis)
    other.play("gm: /fight Cellar")
    assert not shared().run(table.dispatcher.move(table.name, other.name))
    table.play("ann: /done")
    other.play("gm: /foe Rat")
    assert "Cellar" in other.card
