"""Nothing that a stranger can cause stays for ever, and nothing that a player made goes."""

import time

import pytest

from bot.common.config import MatrixConfig
from bot.platforms.matrix import housekeeping, invitations, platform
from tests.platforms.matrix.scripts import OGRE_IS_UP
from tests.support.matrix import PASSWORD
from tests.support.servers import until
from tests.support.store import all_is_sent, stored
from tests.support.wire import working

pytestmark = pytest.mark.slow


@pytest.fixture
async def matrix(gateway, account, redis, tmp_path):
    matrix = platform.Matrix(MatrixConfig(gateway.url, account["user_id"], PASSWORD), tmp_path)
    matrix.now = time.time
    async with working(matrix, redis):
        yield matrix


def kept_for_ever(server, *names):
    keys = [key for name in names for key in server.client.keys(f"*{name}*")]
    return [key for key in keys if server.client.ttl(key) == -1]


def in_the_key_store(matrix):
    return "\n".join(matrix.client.store.database.connection().iterdump())


async def membership(room):
    path = f"/rooms/{room.id}/state/m.room.member/{room.bot}"
    return (await room.host.call("GET", path))["membership"]


async def test_a_strangers_rooms_notes_and_keys_go_and_a_players_stay(
    matrix, new_room, people, server, redis, monkeypatch
):
    table = await new_room("gm", encrypted=True)
    await table.play(OGRE_IS_UP)
    await table.shows("Ogre is up")
    desk = await new_room("gm", direct=True)
    deserted, idle, direct = [
        await new_room("tom", encrypted=True, direct=direct) for direct in (False, False, True)
    ]
    for room in (deserted, idle, direct):
        await room.say("tom", "!help")
        await until(lambda room=room: len(room.messages) == 2)
        await until(lambda room=room: all_is_sent(redis, room.table))
    await people["tom"].client.room_leave(deserted.id)
    await until(lambda: deserted.id not in matrix.client.rooms)
    await matrix.listener.housekeeping.sweep()
    assert [await membership(room) for room in (idle, direct)] == ["join", "join"]

    monkeypatch.setattr(housekeeping, "IDLE", 0)
    await matrix.listener.housekeeping.sweep()
    await until(lambda: matrix.client.rooms.keys() == {table.id, desk.id})
    theirs = [people["tom"].id, deserted.id, idle.id, direct.id]
    await until(lambda: not kept_for_ever(server, *theirs))
    await matrix.listener.housekeeping.sweep()
    olm, dump = matrix.client.olm, in_the_key_store(matrix)
    theirs.append(people["tom"].client.olm.account.identity_keys["curve25519"])
    in_memory = {
        *olm.tracked_users,
        *olm.device_store.users,
        *olm.outbound_group_sessions,
        *matrix.client.encrypted_rooms,
        *(session.room_id for session in olm.inbound_group_store),
    }
    assert [name for name in theirs if name in dump or name in in_memory] == []
    assert table.id in dump and table.id in in_memory
    await table.say("gm", "!go")
    await table.shows("Ogre is acting")


async def test_a_table_outlasts_its_room_and_a_kick_costs_no_keys(matrix, new_room, redis):
    room = await new_room("gm", encrypted=True)
    await room.play(OGRE_IS_UP)
    first = await room.shows("Ogre is up")
    await room.host.client.room_kick(room.id, room.bot)
    await until(lambda: not matrix.client.rooms)
    await matrix.listener.housekeeping.sweep()
    await room.host.client.room_invite(room.id, room.bot)
    await until(lambda: room.card and room.card.id != first.id)
    await room.say("gm", "!go")
    await room.shows("Ogre is acting")
    await room.host.client.room_leave(room.id)
    await until(lambda: not matrix.client.rooms)
    assert (await stored(redis, room.table)).fights == 1


async def test_invitations_that_cannot_be_taken_up_are_bounded_and_then_declined(
    matrix, gateway, new_room, people, server, monkeypatch
):
    monkeypatch.setattr(invitations, "WAITING_AT_ONCE", 2)
    gateway.answer("/join", 404, {"errcode": "M_UNKNOWN", "error": "No known servers"})
    rooms = [await new_room(name, with_bot=False) for name in ("gm", "tom", "tom")]
    for room in rooms:
        invitation = {"membership": "invite", "is_direct": True}
        await room.host.call("PUT", f"/rooms/{room.id}/state/m.room.member/{room.bot}", invitation)
        await until(lambda room=room: gateway.count(f"{room.id}/join"))

    async def stand_at(*states):
        return tuple([await membership(room) for room in rooms]) == states

    await until(lambda: stand_at("invite", "leave", "invite"))
    monkeypatch.setattr(invitations, "WAIT_AT_MOST", 0)
    await until(lambda: stand_at("leave", "leave", "leave"))
    await until(lambda: not kept_for_ever(server, " private", " invitations"))
    assert not matrix.client.invited_rooms
