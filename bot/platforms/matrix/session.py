"""Logging in once, and keeping the device, its token and its keys together."""

import logging
import os
from hashlib import blake2b
from pathlib import Path
from secrets import token_bytes, token_hex

import msgspec
import nio
from msgspec import Struct, field
from nio.store import SqliteStore

from bot.common.config import MatrixConfig, Misconfigured
from bot.outbound.platform import Barred, Hopeless, Later, Unreachable
from bot.platforms.matrix import api, signing

log = logging.getLogger(__name__)


class Session(Struct):
    format: int = 1
    # MATRIX_USER as it was given, to notice a change of account.
    login: str = ""
    user: str = ""
    device: str = ""
    token: str = ""
    pickle_key: str = field(default_factory=token_hex)
    # Replacing the account's signing keys takes its password, so their seeds are kept.
    master_seed: bytes = field(default_factory=token_bytes)
    signing_seed: bytes = field(default_factory=token_bytes)


class Account:
    def __init__(self, config: MatrixConfig, folder: Path) -> None:
        self.config, self.folder = config, folder
        self.file = folder / "session.json"

    async def log_in(self, as_a_new_device: bool = False) -> Session:
        session, client = self._load(), self._client()
        tokens = () if as_a_new_device else (self.config.access_token, session.token)
        try:
            for client.access_token in filter(None, tokens):
                try:
                    me = await api.raw(client, "GET", "account", "whoami")
                except (api.LoggedOut, Barred):
                    continue
                if "device_id" not in me:
                    raise Misconfigured("MATRIX_ACCESS_TOKEN has no device. Use MATRIX_PASSWORD.")
                return self._save(session, me | {"access_token": client.access_token})
            client.access_token = ""
            return self._save(session, await self._by_password(client))
        except Later as later:
            raise Unreachable(
                f"The homeserver limits logins: it says to wait {later.seconds:.0f} s."
            ) from None
        except (Unreachable, Hopeless):
            raise Unreachable(
                "I cannot reach a Matrix homeserver at MATRIX_HOMESERVER. Check the network and "
                "the address, which is often https://matrix. and then the server’s name."
            ) from None
        finally:
            await client.close()

    async def connect(self) -> nio.AsyncClient:
        """A client whose keys are the ones that the homeserver knows for its device."""
        if client := await self._with_keys(await self.log_in()):
            return client
        if not self.config.password:
            raise Misconfigured(self.lost_keys)
        log.warning(
            "The Matrix key store is lost, so I am logging in as a new device. Fights are safe; "
            "encrypted commands sent in the meantime must be sent again."
        )
        if client := await self._with_keys(await self.log_in(as_a_new_device=True)):
            return client
        raise Misconfigured(f"I cannot make a Matrix key store in {self.folder}.")

    @property
    def lost_keys(self) -> str:
        return (
            f"The keys for this Matrix device are not in {self.folder}. Restore that folder, set "
            "MATRIX_PASSWORD, or give the MATRIX_ACCESS_TOKEN of a login that no client has used."
        )

    async def has_lost_keys(self, session: Session) -> bool:
        """Without opening the store, which a running bot may hold."""
        client = self._client()
        client.access_token = session.token
        try:
            published = await signing.published(client, session.user, session.device)
            return bool(published.device) and not (self.folder / _store_name(session)).exists()
        finally:
            await client.close()

    async def _with_keys(self, session: Session) -> nio.AsyncClient | None:
        client, store = self._client(session), self.folder / _store_name(session)
        client.access_token = session.token
        try:
            known = (await signing.published(client, session.user, session.device)).device
            if (known and not store.exists()) or not _open_store(client, session, store):
                await client.close()
                return None
            if known and client.olm.account.identity_keys["ed25519"] not in known["keys"].values():
                await client.close()
                return None
            client.olm.account.shared = bool(known)
            if client.should_upload_keys:
                await api.by_nio(client.keys_upload())
            await signing.cross_sign(
                client, session.master_seed, session.signing_seed, self.config.password
            )
        except BaseException:
            await client.close()
            raise
        return client

    async def _by_password(self, client: nio.AsyncClient) -> api.Json:
        if not (self.config.user and self.config.password):
            raise Misconfigured(
                "The homeserver refused MATRIX_ACCESS_TOKEN. Give a new one, or MATRIX_PASSWORD."
            )
        login = signing.password_auth(self.config.user, self.config.password)
        try:
            answer: api.Json = await api.raw(
                client, "POST", "login", body=login | {"initial_device_display_name": "whosup"}
            )
        except (Barred, api.LoggedOut):
            raise Misconfigured(
                "The homeserver refused MATRIX_USER and MATRIX_PASSWORD. Check both."
            ) from None
        return answer

    def _client(self, session: Session | None = None) -> nio.AsyncClient:
        # nio would sleep through a 429 and retry for ever. We decide both.
        config = nio.AsyncClientConfig(
            max_limit_exceeded=0,
            max_timeouts=0,
            request_timeout=30,
            store=SqliteStore,
            store_name=_store_name(session) if session else "",
            pickle_key=session.pickle_key if session else "",
        )
        return nio.AsyncClient(self.config.homeserver, store_path=str(self.folder), config=config)

    def _load(self) -> Session:
        try:
            session = msgspec.json.decode(self.file.read_text("utf-8-sig"), type=Session)
        except FileNotFoundError:
            return Session()
        except (msgspec.DecodeError, UnicodeError):
            raise Misconfigured(
                f"{self.file} is damaged. Delete it, and I will log in afresh."
            ) from None
        same_account = self.config.user in ("", session.login, session.user)
        return session if same_account else Session()

    def _save(self, session: Session, answer: api.Json) -> Session:
        session.login, session.user = self.config.user, answer["user_id"]
        session.device, session.token = answer["device_id"], answer["access_token"]
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = self.file.with_suffix(".part")
        with open(unfinished, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(msgspec.json.encode(session))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(self.file)
        return session


def _store_name(session: Session) -> str:
    # A user id holds a colon, which not every file system takes.
    name = f"{session.user} {session.device} {session.pickle_key}"
    return f"keys-{blake2b(name.encode(), digest_size=8).hexdigest()}.db"


def _open_store(client: nio.AsyncClient, session: Session, store: Path) -> bool:
    store.touch(0o600)
    try:
        client.restore_login(session.user, session.device, session.token)
    except Exception:
        # SQLite, its ORM and the unpickler each have their own way to say that it is damaged.
        return False
    return True
