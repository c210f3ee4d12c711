"""Cross-signing the bot's device, which nio cannot do.

Without it, clients that exclude unsigned devices withhold their keys, and the rest show a warning.
"""

import logging
from base64 import b64encode
from contextlib import suppress
from typing import NamedTuple

import nio
from Crypto.Signature import eddsa

from bot.common.backoff import Backoff
from bot.outbound.platform import Barred, Hopeless, Later, Trouble, Unreachable
from bot.platforms.matrix import api
from bot.platforms.matrix.api import Json

log = logging.getLogger(__name__)

# The master keys that the bot made. Kept on the homeserver, so as to outlast their seeds.
_MADE = "whosup.signing"


class NotOurs(Hopeless):
    """Replacing someone's keys would undo every verification that they have made or been given."""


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


class Signer:
    def __init__(self, client: nio.AsyncClient, master_seed: bytes, seed: bytes) -> None:
        self.client = client
        self.master, self.key = _Key(client.user_id, master_seed), _Key(client.user_id, seed)

    async def sign(self, password: str) -> None:
        """Or raise what stands in the way."""
        user, device = self.client.user_id, self.client.device_id
        known = await published(self.client, user, device)
        signers = known.self_signing.get("keys", {}).keys()
        signatures = known.device.get("signatures", {}).get(user, {}).keys()
        if self.key.id not in signers and signers & signatures:
            # The account's owner has signed it.
            return
        await self._claim(set(known.master.get("keys", {})))
        if self.key.id not in signers:
            await self._publish(password)
        if known.device and self.key.id not in signatures:
            signed = {user: {device: self.key.sign(known.device)}}
            await api.raw(self.client, "POST", "keys", "signatures", "upload", body=signed)

    async def sign_when_allowed(self, password: str) -> None:
        """An approval holds for ten minutes, so asking every five cannot miss it."""

        def tell(trouble: Exception, tries: int) -> None:
            if isinstance(trouble, api.NeedsApproval) and trouble.url not in told:
                told.add(trouble.url)
                log.warning("%s", advice(trouble))

        told: set[str] = set()
        try:
            await Backoff(5, 300).retry(
                lambda: self.sign(password), (Unreachable, Later, api.NeedsApproval), failed=tell
            )
        except (Hopeless, Barred) as refusal:
            log.warning("%s", advice(refusal))

    async def _claim(self, masters: set[str]) -> None:
        """Put our master key on record before it is published, unless another's is in its place."""
        path = ("user", self.client.user_id, "account_data", _MADE)
        made: set[str] = set()
        with suppress(Hopeless):
            made = set((await api.raw(self.client, "GET", *path)).get("masters", ()))
        if masters - made - {self.master.id}:
            raise NotOurs
        if self.master.id not in made:
            await api.raw(self.client, "PUT", *path, body={"masters": [*masters, self.master.id]})

    async def _publish(self, password: str) -> None:
        path = ("keys", "device_signing", "upload")
        keys = {
            "master_key": self.master.described("master"),
            "self_signing_key": self.master.sign(self.key.described("self_signing")),
        }
        try:
            await api.raw(self.client, "POST", *path, body=keys)
        except api.NeedsPassword as asked:
            if not password:
                raise
            auth = password_auth(self.client.user_id, password) | {"session": asked.session}
            await api.raw(self.client, "POST", *path, body=keys | {"auth": auth})


def advice(refusal: Trouble) -> str:
    why = "Its signing keys are lost, and replacing them takes MATRIX_PASSWORD."
    if isinstance(refusal, NotOurs):
        why = (
            "The account has signing keys that I did not make, so I leave them alone. Sign my "
            "device from a client that holds them, or give me an account of my own."
        )
    elif isinstance(refusal, api.NeedsApproval):
        why = f"To let me make new signing keys, sign in as the bot and approve it at {refusal.url}"
    return (
        "I cannot cross-sign my Matrix device, so some clients will warn of it or withhold their "
        f"keys. {why}"
    )


def _unpadded(data: bytes) -> str:
    return b64encode(data).decode().rstrip("=")
