"""What an input leaves in the store, and what it reads from it."""

import asyncio
from itertools import count

import msgspec
import pytest

from bot.chat import Access, Input, Signal, Want
from bot.inbound.dispatcher import Dispatcher
from bot.platforms.telegram.members import Members
from bot.platforms.telegram.updates import Update
from bot.store import backup, batching, keys
from bot.store.batching import Batcher
from tests.support.store import stored
from tests.support.table import person

_IDS = count()


class Admins:
    async def fetch(self, want, key, input):
        return Access.POSTS if want is Want.ACCESS else True


@pytest.fixture
def dispatcher(redis):
    return Dispatcher(redis, Admins(), lambda table, parcels: None)


async def play(dispatcher, table, *lines):
    for line in lines:
        who, text = line.split(": ", 1)
        private = table if table == person(who).id else ""
        outcome = await dispatcher.handle(
            Input(str(next(_IDS)), table, person(who), text, private=private)
        )
    return outcome


def lasting(server):
    """Keys that never expire, but for the few that a whole shard shares."""
    found = (key.decode() for key in server.client.scan_iter() if server.client.ttl(key) == -1)
    return {keys.kind_of(key) for key in found} - {"commits", "due", "mail", "listed"}


def calls(server, command):
    return server.client.info("commandstats").get(f"cmdstat_{command}", {}).get("calls", 0)


@pytest.mark.parametrize("table", ["test:group", "test:group 7", "test:eve"])
async def test_nothing_that_a_passer_by_causes_is_kept_for_ever(server, dispatcher, table):
    await dispatcher.handle(Input("added", "test:group", signal=Signal.ADDED))
    await play(dispatcher, table, "eve: /help", "eve: /done", "eve: /roll d20", "eve: /help turns")
    await play(dispatcher, table, "eve: /start", "eve: /tables", "eve: /status", "eve: /rules")
    assert server.client.keys("*:outbox:*") and not lasting(server)


@pytest.mark.parametrize(
    "making", ["/fight", "/gm", "/quiet 23-07 UTC", "/gm, /set language=de, /gm resign"]
)
async def test_what_someone_makes_never_expires(server, dispatcher, making):
    await play(dispatcher, "test:group", "eve: /roll d20")
    for line in making.split(", "):
        assert (await play(dispatcher, "test:group", f"ann: {line}")).ok
    await play(dispatcher, "test:group", "eve: /help", "eve: /done")
    expiring = {
        keys.kind_of(k.decode()) for k in server.client.scan_iter() if server.client.ttl(k) > 0
    }
    assert expiring == {"seen"}


async def test_a_profile_expires_only_while_it_has_no_table_and_no_save(server, dispatcher):
    profiles, key = dispatcher.profiles, keys.of("desk", "test:gm")
    await profiles.played("test:gm", "test:group")
    assert server.client.ttl(key) > 0
    await profiles.seat("test:gm", "test:group", 0)
    assert server.client.ttl(key) == -1
    await profiles.save("test:gm", "den", b"{}")
    await profiles.seat("test:gm", "test:group", None)
    assert server.client.ttl(key) == -1
    await profiles.save("test:gm", "den", None)
    assert server.client.ttl(key) > 0


@pytest.mark.parametrize("by_a_release", [False, True])
async def test_a_chats_topics_are_found_without_a_search(server, redis, dispatcher, by_a_release):
    await play(dispatcher, "test:group 7", "gm: /fight")
    if by_a_release:
        server.client.delete(keys.of("topics", "test:group"))
    await dispatcher.handle(Input("out", "test:group", signal=Signal.REMOVED))
    assert (await stored(redis, "test:group 7")).bot_is_absent
    await play(dispatcher, "test:group 8", "gm: /fight")
    server.client.config_resetstat()
    await dispatcher.handle(Input("in", "test:group", signal=Signal.ADDED))
    assert not (await stored(redis, "test:group 7")).bot_is_absent
    await dispatcher.handle(Input("out again", "test:group", signal=Signal.REMOVED))
    assert (await stored(redis, "test:group 8")).bot_is_absent and not calls(server, "scan")


async def test_an_undo_past_neighbours_fetches_their_steps_at_once(dispatcher, monkeypatch):
    joins = [f"p{n}: /join Hero{n}x" for n in range(8)]
    opening = "gm: /fight team together=on", *joins, "gm: /foe Ogre\n/begin"
    await play(dispatcher, "test:group", *opening, "gm: /number party 6, foes 1")
    await play(dispatcher, "test:group", *(f"p{n}: /done" for n in range(7)))
    fetches, steps = [], dispatcher.tables.steps
    monkeypatch.setattr(dispatcher.tables, "steps", lambda *a: fetches.append(a[1]) or steps(*a))
    assert (await play(dispatcher, "test:group", "p0: /undo")).ok
    assert [len(numbers) for numbers in fetches] == [7]


async def test_only_the_leaving_of_someone_with_a_table_is_noted_for_good(
    server, redis, dispatcher, tmp_path
):
    members = Members(None, dispatcher.notes, dispatcher.profiles)
    await dispatcher.profiles.seat("telegram:1", "telegram:-5", 0)
    for user in (1, 2):
        left = {"message_id": 1, "date": 1, "chat": {"id": -5, "type": "supergroup"}}
        left["left_chat_member"] = {"id": user}
        await members.watch(msgspec.convert({"update_id": user, "message": left}, Update))
    notes = [keys.of("note", f"telegram:-5 left by {user}") for user in (1, 2)]
    for _ in ("as written", "as restored"):
        player, stranger = map(server.client.ttl, notes)
        assert player == -1 and stranger > 0
        await backup.save(redis, tmp_path / "backup", print)
        await backup.restore(redis, tmp_path / "backup", True, print)


@pytest.mark.parametrize(("line", "kept"), [("/help", set()), ("/fight", {"table"})])
async def test_a_chat_with_a_new_id_leaves_a_pointer_only_for_as_long_as_its_table_lasts(
    server, dispatcher, line, kept
):
    await play(dispatcher, "test:old", f"eve: {line}")
    assert await dispatcher.move("test:old", "test:new")
    assert lasting(server) & {"table"} == kept
    assert (server.client.ttl(keys.of("table", "test:old")) == -1) == bool(kept)


async def test_a_command_in_no_hurry_shares_the_next_round_trip(monkeypatch):
    trips = []

    async def send(commands):
        trips.append(commands)
        return commands

    async def unhurried():
        await batcher.for_a_ride()
        await batcher.execute_command("mark")

    batcher = Batcher(send)
    await unhurried()
    monkeypatch.setattr(batching, "RIDE_WITHIN", 3600)
    waiting = asyncio.create_task(unhurried())
    await asyncio.sleep(0)
    await asyncio.gather(batcher.execute_command("commit"), waiting)
    assert trips == [[("mark",)], [("commit",), ("mark",)]]


async def test_a_private_command_reads_no_saves(server, dispatcher):
    await play(dispatcher, "test:group", "gm: /fight")
    await dispatcher.profiles.save("test:gm", "den", b" " * 1_000_000)
    server.client.config_resetstat()
    assert (await play(dispatcher, "test:gm", "gm: /tables")).reply
    assert server.client.info("stats")["total_net_output_bytes"] < 50_000
    assert (await dispatcher.profiles.load("test:gm")).has_saves
