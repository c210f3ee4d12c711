"""Keeping the device's encryption keys in step with the homeserver, and sharing a room's."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

import nio
from nio.store import models

from bot.outbound.platform import Barred, Hopeless, Trouble, Unreachable
from bot.platforms.matrix import api

# Uploads are counted in the store and on the server, so a store from an old backup can be told.
_UPLOADS = "whosup.uploads"
# How long the homeserver may wait for another one.
_FEDERATION_MS = 3000


class Rejected(Exception):
    """The homeserver holds other keys under the same ids, and always will."""


async def top_up(client: nio.AsyncClient) -> None:
    if not client.should_upload_keys:
        return
    keys, uploads = client.olm.share_keys(), _uploads(client) + 1
    # Saved first. nio saves afterwards, and a crash between would give the same ids to new keys.
    client.olm.save_account()
    client.store.database.pragma("user_version", uploads)
    try:
        answer = await api.raw(client, "POST", "keys", "upload", body=keys)
    except Hopeless as refusal:
        raise Rejected from refusal
    await client.receive_response(nio.KeysUploadResponse.from_dict(answer))
    with suppress(Trouble):
        await api.raw(client, "PUT", *_count_at(client), body={client.device_id: uploads})


async def are_outdated(client: nio.AsyncClient) -> bool:
    with suppress(Hopeless, Barred):
        counts = await api.raw(client, "GET", *_count_at(client))
        return bool(counts.get(client.device_id, 0) > _uploads(client))
    return False


async def tend(client: nio.AsyncClient, synced: asyncio.Event) -> None:
    """Beside the sync loop, since it may wait for other homeservers. Each sync is a new try."""
    while await synced.wait():
        synced.clear()
        with suppress(Trouble):
            await top_up(client)
            await _look_up(client, set(client.olm.users_for_key_query))
            if client.should_claim_keys:
                await api.by_nio(client.keys_claim(client.get_users_for_key_claiming()))
            await api.by_nio(client.send_to_device_messages())


async def share(client: nio.AsyncClient, room: str) -> None:
    """See that everyone in the room can read what is sent next."""
    olm, known = client.olm, client.rooms[room]
    if not known.members_synced:
        await api.by_nio(client.joined_members(room))
    # This room's people alone: another's may be on a server that is down.
    await _look_up(client, olm.users_for_key_query & known.users.keys())
    if not olm.should_share_group_session(room):
        return
    try:
        await api.by_nio(client.share_group_session(room, ignore_unverified_devices=True))
    finally:
        # After a failure nio would leave this set, and every later send waiting on it.
        client.sharing_session.pop(room, None)
    # It also counts a session as shared when the sharing failed.
    session = olm.outbound_group_sessions[room]
    told = session.users_shared_with | session.users_ignored | {(client.user_id, client.device_id)}
    for user in known.users:
        for device in client.device_store.active_user_devices(user):
            if (user, device.id) not in told and olm.session_store.get(device.curve25519):
                client.invalidate_outbound_session(room)
                raise Unreachable("a room key was not delivered")


def prune(client: nio.AsyncClient, invited: Iterable[str], unused_for: float) -> None:
    """Drop the keys of rooms that the bot is not in, and of people whom it meets in none."""
    olm, store = client.olm, client.store
    rooms = {*client.rooms, *client.invited_rooms, *invited}
    people = {client.user_id, *(user for room in client.rooms.values() for user in room.users)}
    devices = {device.curve25519 for device in olm.device_store if device.user_id in people}
    # Someone who comes back goes on with their old session, so it is kept a while.
    long_ago = datetime.now() - timedelta(seconds=unused_for)
    with store.database.bind_ctx(store.models), store.database.atomic():
        for row in [
            *(row for row in models.MegolmInboundSessions.select() if row.room_id not in rooms),
            *(row for row in models.EncryptedRooms.select() if row.room_id not in rooms),
            *(row for row in models.DeviceKeys.select() if row.user_id not in people),
            *(
                row
                for row in models.OlmSessions.select()
                if row.sender_key not in devices and row.last_usage_date < long_ago
            ),
        ]:
            row.delete_instance(recursive=True)
    olm.load()
    client.encrypted_rooms &= rooms
    olm.tracked_users &= people
    olm.users_for_key_query &= people
    for room in olm.outbound_group_sessions.keys() - rooms:
        del olm.outbound_group_sessions[room]
    # What nio holds for a verification, or for a session with a device that may never answer.
    olm.key_request_from_untrusted.clear()
    olm.key_requests_waiting_for_session.clear()
    olm.key_re_requests_events.clear()


async def _look_up(client: nio.AsyncClient, users: set[str]) -> None:
    if users:
        query = {"device_keys": {user: [] for user in users}, "timeout": _FEDERATION_MS}
        answer = await api.raw(client, "POST", "keys", "query", body=query)
        await client.receive_response(nio.KeysQueryResponse.from_dict(answer))


def _uploads(client: nio.AsyncClient) -> int:
    return int(client.store.database.pragma("user_version"))


def _count_at(client: nio.AsyncClient) -> tuple[str, ...]:
    return "user", client.user_id, "account_data", _UPLOADS
