"""Cross-signing the bot's device, which nio cannot do.

Without it, clients that exclude unsigned devices withhold their keys, and the rest show a warning.
"""

import logging
from base64 import b64encode
from typing import NamedTuple

import nio
from Crypto.Signature import eddsa

from bot.outbound.platform import Barred, Hopeless
from bot.platforms.matrix import api
from bot.platforms.matrix.api import Json

log = logging.getLogger(__name__)


class Published(NamedTuple):
    device: Json
    master: Json
    self_signing: Json


class _Key:
    def __init__(self, user: str, seed: bytes) -> None:
        self.user, self._key = user, eddsa.import_private_key(seed)
        self.public = _unpadded(self._key.public_key().export_key(format="raw"))
        self.id = f"ed25519:{self.public}"

    def described(self, usage: str) -> Json:
        return {"user_id": self.user, "usage": [usage], "keys": {self.id: self.public}}

    def sign(self, thing: Json) -> Json:
        bare = {key: value for key, value in thing.items() if key not in ("signatures", "unsigned")}
        signature = eddsa.new(self._key, "rfc8032").sign(nio.Api.to_canonical_json(bare).encode())
        return bare | {"signatures": {self.user: {self.id: _unpadded(signature)}}}


def password_auth(user: str, password: str) -> Json:
    identifier = {"type": "m.id.user", "user": user}
    return {"type": "m.login.password", "identifier": identifier, "password": password}


async def published(client: nio.AsyncClient, user: str, device: str) -> Published:
    keys = await api.raw(client, "POST", "keys", "query", body={"device_keys": {user: [device]}})
    devices, master, self_signing = (
        keys.get(kind, {}).get(user, {})
        for kind in ("device_keys", "master_keys", "self_signing_keys")
    )
    return Published(devices.get(device, {}), master, self_signing)


async def cross_sign(
    client: nio.AsyncClient, master_seed: bytes, seed: bytes, password: str
) -> None:
    user, device = client.user_id, client.device_id
    master, signer = _Key(user, master_seed), _Key(user, seed)
    known = await published(client, user, device)
    try:
        if signer.id not in known.self_signing.get("keys", {}):
            keys = {
                "master_key": master.described("master"),
                "self_signing_key": master.sign(signer.described("self_signing")),
            }
            await _publish(client, keys, password)
        if signer.id not in known.device.get("signatures", {}).get(user, {}):
            signed = {user: {device: signer.sign(known.device)}}
            await api.raw(client, "POST", "keys", "signatures", "upload", body=signed)
    except (Hopeless, Barred, api.LoggedOut):
        log.warning(
            "I could not cross-sign my Matrix device, so some clients will warn of it. The account "
            "has other signing keys, and replacing them takes MATRIX_PASSWORD."
        )


async def _publish(client: nio.AsyncClient, keys: Json, password: str) -> None:
    path = ("keys", "device_signing", "upload")
    try:
        await api.raw(client, "POST", *path, body=keys)
    except api.NeedsPassword as asked:
        if not password:
            raise
        auth = password_auth(client.user_id, password) | {"session": asked.session}
        await api.raw(client, "POST", *path, body=keys | {"auth": auth})


def _unpadded(data: bytes) -> str:
    return b64encode(data).decode().rstrip("=")
