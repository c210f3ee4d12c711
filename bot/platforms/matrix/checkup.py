"""`whosup check`, for Matrix: all that can be found without starting."""

import json
from urllib.parse import urlencode

import nio

from bot.common.config import Misconfigured
from bot.outbound.platform import Barred, Hopeless, Trouble, Unreachable
from bot.platforms.matrix import api, signing
from bot.platforms.matrix.rooms import Powers
from bot.platforms.matrix.session import Account

_NOTHING = {"not_types": ["*"]}
_POWERS_ALONE = {
    "presence": _NOTHING,
    "account_data": _NOTHING,
    "room": {
        "ephemeral": _NOTHING,
        "account_data": _NOTHING,
        "timeline": _NOTHING,
        "state": {"types": ["m.room.create", "m.room.power_levels", "m.room.encryption"]},
    },
}


async def findings(account: Account) -> list[str]:
    session = await account.log_in()
    notes = [f"Matrix: {session.user}, device {session.device}, at {account.homeserver}."]
    client = account.client(session)
    try:
        if flaw := await account.flaw_in_the_keys(session):
            if not account.config.password:
                raise Misconfigured(account.advice(flaw))
            notes.append(f"Its key store {flaw}. At its next start the bot will make a new device.")
        return notes + await _cross_signing(account, client) + await _rooms(client)
    except Trouble as trouble:
        raise Unreachable(
            f"The homeserver takes the login, but does not answer /sync or /keys ({trouble}). "
            "Check it, and any proxy in front of it."
        ) from None
    finally:
        await client.close()


async def _cross_signing(account: Account, client: nio.AsyncClient) -> list[str]:
    """With no password, so that a check never replaces anyone's keys."""
    if not (await signing.published(client, client.user_id, client.device_id)).master:
        return []
    try:
        await account.signer(client).sign(password="")
    except (Hopeless, Barred) as refusal:
        if not (account.config.password and isinstance(refusal, api.NeedsPassword)):
            return [signing.advice(refusal)]
    return []


async def _rooms(client: nio.AsyncClient) -> list[str]:
    # With no `since`, a sync takes nothing away from a bot that is running.
    query = urlencode({"filter": json.dumps(_POWERS_ALONE), "set_presence": "offline"})
    batch = await api.get(client, f"/_matrix/client/v3/sync?{query}")
    return [
        f"Its power level in {room} is too low to post. Ask a moderator there to raise it."
        for room, joined in batch.get("rooms", {}).get("join", {}).items()
        if not Powers(joined.get("state", {}).get("events", [])).let_speak(client.user_id)
    ]
