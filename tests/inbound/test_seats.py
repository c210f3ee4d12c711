"""Who may sit at a table, and what becomes of those whom its group has shut out."""

import pytest

from bot.chat import Access, Input
from bot.features.transfer import file
from bot.inbound.dispatcher import Dispatcher
from bot.store import keys
from tests.support.table import Table, person
from tests.support.wire import Wire

FIGHT = """
gm: /fight classic
ann: /join Mira +0
gm: /foe Ogre +50
gm: /begin
gm: /next
"""
SECRET = FIGHT + "gm (private): /foe Assassin hidden\n"
DECLARED = FIGHT + "ann (private): /ready: Still here\n"


@pytest.mark.parametrize("access", [Access.OUT, Access.READS])
def test_a_turn_declared_before_a_ban_or_a_mute_is_not_played(access):
    table = Table(DECLARED)
    table.access["ann"] = access
    assert "Still here" not in table.play("gm: /done").text
    assert table.up == ["Mira"] and not table.state.screen.declared


def test_a_declared_turn_waits_until_its_author_can_be_checked():
    table = Table(DECLARED)
    table.access["ann"] = Access.UNKNOWN
    assert "Still here" not in table.play("gm: /done\nwait 5m").text
    table.access.clear()
    assert "Still here" in table.play("wait 1m").text


@pytest.mark.parametrize(("access", "told"), [(Access.OUT, []), (Access.READS, ["test:ann"])])
def test_only_a_member_is_told_that_their_turn_is_dropped(access, told):
    table = Table(DECLARED)
    table.access["ann"] = access
    assert [post.to for post in table.play("gm: /kill Mira").posts if post.to] == told


def test_a_seat_with_secrets_is_not_for_the_first_comer():
    table = Table(SECRET + "gm: /gm resign")
    table.file = file.export(Table(FIGHT).state).encode()
    table.refuses("ann: /gm", "holds secrets")
    table.refuses("ann: /import", "holds secrets")
    assert "Assassin" not in table.say("ann (private): /status").reply


@pytest.mark.parametrize(
    ("line", "gm"), [("gm: /gm", "gm"), ("admin: /gm", "admin"), ("gm: /gm @ann", "ann")]
)
def test_who_may_fill_a_seat_with_secrets(line, gm):
    assert list(Table(f"{SECRET}gm: /gm resign\n{line}").state.gms) == [f"test:{gm}"]


def test_a_gm_who_was_removed_cannot_return_to_the_secrets():
    Table(SECRET + "admin: /gm remove @gm").refuses("gm: /gm", "holds secrets")


def test_a_seat_with_no_secrets_is_anyones():
    assert list(Table(FIGHT + "gm: /gm resign\nann: /gm").state.gms) == ["test:ann"]


async def test_many_tables_cost_a_private_command_one_and_a_move_no_write(
    server, redis, monkeypatch
):
    dispatcher, asked, ask = Dispatcher(redis, Wire(), lambda table, posts: None), [], redis.ask
    for n in range(20):
        await dispatcher.handle(Input(f"open {n}", f"test:{n}", person("gm"), "/fight"))

    def counted(*command):
        asked.append(command)
        return ask(*command)

    monkeypatch.setattr(redis, "ask", counted)
    with server.client.pipeline() as unchanged:
        unchanged.watch(keys.of("desk", "test:gm"))
        await dispatcher.handle(Input("move", "test:19", person("gm"), "/foe Ogre"))
        unchanged.multi()
        assert unchanged.ping().execute()
    asked.clear()
    said = await dispatcher.handle(
        Input("look", "test:gm", person("gm"), "/log", private="test:gm")
    )
    loaded = {command[1] for command in asked if command[0] == "HMGET"}
    assert said.ok and [key.partition(":table:")[2] for key in loaded] == ["test:19"]
