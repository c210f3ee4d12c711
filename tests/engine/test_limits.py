"""Each bound holds up to its number, and is refused by name past it."""

from bot.chat import Input
from bot.engine.input.commands import A_MESSAGE, CHARACTERS
from bot.engine.who.people import ONLOOKERS
from rules import limits
from tests.support.table import Table, crypt, person, rolled


def test_a_message_holds_only_so_many_commands():
    table = crypt()
    table.refuses("gm: " + r"\n".join(["/hp Mira -1"] * (A_MESSAGE + 1)), f"most {A_MESSAGE} comm")
    table.play("gm: " + r"\n".join(["/hp Mira -1"] * A_MESSAGE))
    assert table.creature("Mira").stats.damage == A_MESSAGE


def test_an_undo_shares_its_message_with_nothing():
    rolled(mira=20).refuses(r"gm: /undo\n/skip", "Send /undo in a message of its own")


def test_a_foe_has_at_least_one_hit_point():
    table = crypt()
    table.refuses("gm (private): /foe Rat hp=0", "at least 1")
    table.play("gm (private): /foe Rat hp=1")
    assert table.foe_hp[table.creature("Rat").id].now == 1


def test_odds_are_worked_out_for_only_so_many():
    table = Table("gm: /fight classic")
    table.play("gm: /foe " + ", ".join(f"Rat{a}{b}" for a in "abcdef" for b in "klmnopqrst"))
    assert len(table.names) == limits.ODDS_ENTRIES
    table.play("gm: /foe Bat")
    table.refuses("gm: /odds", f"at most {limits.ODDS_ENTRIES} entries")


def test_onlookers_are_forgotten_and_players_are_not():
    table = crypt()
    seated = set(table.state.members)
    for number in range(2 * ONLOOKERS + 1):
        table.feed(Input("", "", person(f"passer{number}"), "/rules"))
    assert len(table.state.members) == len(seated) + ONLOOKERS + 1
    assert seated < set(table.state.members)


def test_a_pasted_export_may_be_longer_than_any_command():
    table, other = crypt(then="gm: /minions 150 Rat"), Table()
    [file] = [post.file[1] for post in table.play("gm (private): /export").posts if post.file]
    assert len(file) > CHARACTERS
    assert other.feed(Input("", other.name, person("gm"), f"/import {file}")).ok
    assert other.names == table.names
