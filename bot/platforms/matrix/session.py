"""Logging in, and keeping the device, its token and its keys together."""

import logging
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from secrets import token_bytes, token_hex
from tempfile import TemporaryDirectory

import msgspec
import nio
from msgspec import Struct, field
from nio.store import SqliteStore

from bot.common.config import MatrixConfig, Misconfigured
from bot.outbound.health import Health
from bot.outbound.platform import Barred, Hopeless, Later, Unreachable
from bot.platforms.matrix import api, discovery, keys, signing

log = logging.getLogger(__name__)

_REJECTED = "was rejected by the homeserver"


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
    # A digest of the MATRIX_ACCESS_TOKEN whose device had to be given up.
    given_up: str = ""


class Account:
    def __init__(self, config: MatrixConfig, folder: Path) -> None:
        self.config, self.folder = config, folder
        self.file = folder / "session.json"
        self.homeserver, self.health = config.homeserver, Health()
        self._current = Session()

    async def whose(self) -> str:
        """The account's full id, found without touching what is saved."""
        saved, config = self._load(), self.config
        if saved.user:
            return saved.user
        if config.user.startswith("@") and ":" in config.user:
            return config.user.lower()
        async with self._at_the_door() as client:
            if config.access_token:
                client.access_token = config.access_token
                with suppress(api.LoggedOut, Barred):
                    return str((await api.raw(client, "GET", "account", "whoami"))["user_id"])
            visit = await self._by_password(client, "")
            client.access_token = visit["access_token"]
            await api.raw(client, "POST", "logout", body={})
            return str(visit["user_id"])

    async def log_in(self, as_a_new_device: bool = False) -> Session:
        session, given = self._load(), self.config.access_token
        if as_a_new_device:
            session.given_up = _digest(given)
        tokens = [] if session.given_up == _digest(given) else [given]
        tokens += [] if as_a_new_device else [session.token]
        device = ""
        async with self._at_the_door() as client:
            for client.access_token in filter(None, tokens):
                try:
                    me = await api.raw(client, "GET", "account", "whoami")
                except (api.LoggedOut, Barred) as refusal:
                    if isinstance(refusal, api.Expired) and client.access_token == session.token:
                        device = session.device
                    continue
                if "device_id" not in me:
                    raise Misconfigured("MATRIX_ACCESS_TOKEN has no device. Use MATRIX_PASSWORD.")
                if session.user != me["user_id"]:
                    session = self._load(me["user_id"])
                return self._save(session, me | {"access_token": client.access_token})
            return self._save(session, await self._by_password(client, device))

    @asynccontextmanager
    async def _at_the_door(self) -> AsyncIterator[api.Client]:
        self.homeserver = await discovery.homeserver_at(self.config.homeserver, self.config.proxy)
        client = self.client()
        try:
            yield client
        except Later as later:
            raise Unreachable(
                f"The homeserver limits logins: it says to wait {later.seconds:.0f} s."
            ) from None
        except api.Restricted:
            raise
        except (Unreachable, Hopeless):
            raise Unreachable(
                "I cannot reach a Matrix homeserver at MATRIX_HOMESERVER. Check the network and "
                "the address, which is often https://matrix. and then the server’s name."
            ) from None
        finally:
            await client.close()

    async def connect(self) -> nio.AsyncClient:
        """A client whose keys are the ones that the homeserver knows for its device."""
        client = await self._with_keys(await self.log_in())
        if isinstance(client, str):
            if not self.config.password:
                raise Misconfigured(self.advice(client))
            log.warning(
                "The Matrix key store %s, so I am logging in as a new device. Fights are safe; "
                "encrypted commands sent in the meantime must be sent again.",
                client,
            )
            client = await self._with_keys(await self.log_in(as_a_new_device=True))
        if isinstance(client, str):
            raise Misconfigured(f"A new Matrix key store in {self.folder} {client} too.")
        return client

    def set_the_keys_aside(self) -> None:
        """The next connection then makes a new device."""
        store = self.folder / _store_name(self._current)
        store.replace(store.with_suffix(".rejected"))

    def advice(self, flaw: str) -> str:
        return (
            f"The Matrix key store in {self.folder} {flaw}. Restore that folder as the bot last "
            "left it, set MATRIX_PASSWORD, or give the MATRIX_ACCESS_TOKEN of a login that no "
            "client has used."
        )

    async def flaw_in_the_keys(self, session: Session) -> str:
        """Tried on a copy, since a running bot may hold the store."""
        with TemporaryDirectory(dir=self.folder) as copy:
            with suppress(FileNotFoundError):
                shutil.copy(self.folder / _store_name(session), copy)
            client = self.client(session, Path(copy))
            try:
                return await self._open_the_keys(client, session)
            finally:
                await client.close()
                if client.store:
                    client.store.database.close()

    def signer(self, client: nio.AsyncClient) -> signing.Signer:
        return signing.Signer(client, self._current.master_seed, self._current.signing_seed)

    def client(self, session: Session | None = None, folder: Path | None = None) -> api.Client:
        # nio would sleep through a 429 and retry for ever. We decide both.
        config = nio.AsyncClientConfig(
            max_limit_exceeded=0,
            max_timeouts=0,
            store=SqliteStore,
            store_name=_store_name(session) if session else "",
            pickle_key=session.pickle_key if session else "",
        )
        store_path = str(folder or self.folder)
        client = api.Client(
            self.homeserver, self.config.proxy, self.health, store_path=store_path, config=config
        )
        if session:
            client.user_id, client.device_id = session.user, session.device
            client.access_token = session.token
        return client

    async def _with_keys(self, session: Session) -> api.Client | str:
        """Or else what is wrong with them."""
        client = self.client(session)
        try:
            if not (flaw := await self._open_the_keys(client, session)):
                await keys.top_up(client)
                return client
        except keys.Rejected:
            flaw = _REJECTED
        except BaseException:
            await client.close()
            raise
        await client.close()
        return flaw

    async def _open_the_keys(self, client: api.Client, session: Session) -> str:
        """What is wrong with them, if anything."""
        known = (await signing.published(client, session.user, session.device)).device
        store = Path(client.store_path, _store_name(session))
        if known and not store.exists():
            rejected = (self.folder / store.name).with_suffix(".rejected").exists()
            return _REJECTED if rejected else "is lost"
        store.touch(0o600)
        try:
            client.restore_login(session.user, session.device, session.token)
        except Exception:
            # SQLite, its ORM and the unpickler each have their own way to say so.
            return "is damaged"
        if known and client.olm.account.identity_keys["ed25519"] not in known["keys"].values():
            return "is another device’s"
        if await keys.are_outdated(client):
            return "is older than the keys on the homeserver"
        client.olm.account.shared = bool(known)
        return ""

    async def _by_password(self, client: nio.AsyncClient, device: str) -> api.Json:
        if not (self.config.user and self.config.password):
            raise Misconfigured(
                "The homeserver refused MATRIX_ACCESS_TOKEN. Give a new one, or MATRIX_PASSWORD."
            )
        client.access_token = ""
        login = signing.password_auth(self.config.user, self.config.password)
        login |= {"device_id": device} if device else {"initial_device_display_name": "whosup"}
        try:
            answer: api.Json = await api.raw(client, "POST", "login", body=login)
        except (Barred, api.LoggedOut):
            raise Misconfigured(
                "The homeserver refused MATRIX_USER and MATRIX_PASSWORD. Check both."
            ) from None
        return answer

    def _load(self, user: str = "") -> Session:
        """This account's, and `file` is then where it is. Several bots may share the folder."""
        user, token = user or self.config.user, self.config.access_token
        for file in sorted(self.folder.glob("session*.json")):
            try:
                session = msgspec.json.decode(file.read_text("utf-8-sig"), type=Session)
            except (msgspec.DecodeError, UnicodeError):
                raise Misconfigured(
                    f"{file} is damaged. Delete it, and I will log in afresh."
                ) from None
            if user in (session.login, session.user) if user else session.token == token:
                self.file = file
                return session
        self.file = self.folder / "session.json"
        if self.file.exists():
            self.file = self.folder / f"session-{_digest(user)}.json"
        return Session()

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
        self._current = session
        return session


def _store_name(session: Session) -> str:
    # A user id holds a colon, which not every file system takes.
    return f"keys-{_digest(f'{session.user} {session.device} {session.pickle_key}')}.db"


def _digest(words: str) -> str:
    return blake2b(words.encode(), digest_size=8).hexdigest()
