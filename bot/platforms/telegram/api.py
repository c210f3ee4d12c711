"""Calls to the Bot API, with each failure sorted by what is to be done about it."""

import asyncio
import warnings
from datetime import timedelta
from pathlib import Path
from typing import Any, cast

import aiohttp
import msgspec
from telegram import Bot, error
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning
from yarl import URL

from bot.common.config import Misconfigured, TelegramConfig
from bot.common.network import trusted
from bot.outbound.health import Health
from bot.outbound.platform import (
    Barred,
    Gone,
    Hopeless,
    InDoubt,
    Later,
    Moved,
    Muted,
    Trouble,
    Unreachable,
    read_at_most,
)

POLL_SECONDS = 25

# A send that is given up is made again, and may then appear twice, so it gets some time.
_SECONDS = 20
_SECONDS_FOR = {"getUpdates": POLL_SECONDS + 10, "getChatMember": 4, "getChat": 4, "getMe": 10}
_UPLOADS = ("sendDocument", "sendPhoto", "editMessageMedia")
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_GONE = ("message to edit not found", "message can't be edited", "message_id_invalid")
_BARRED = ("chat not found", "thread not found", "topic_deleted", "peer_id_invalid")
_NO_PHOTOS = ("send photos", "send_photos_forbidden", "send_media_forbidden")
_MUTED = (
    "topic_closed",
    "rights to send text",
    "no rights to send",
    "chat_write_forbidden",
    "chat_send_plain_forbidden",
    "chat_restricted",
)

# We take replies as plain data on purpose: building a Message from each doubles a call's cost.
warnings.filterwarnings("ignore", category=PTBUserWarning)


class NeverSent(Unreachable):
    """It is sure to have done nothing."""


class BadToken(NeverSent):
    pass


class TimedOut(Unreachable):
    pass


class _NotConnected(error.NetworkError):
    pass


class Transport(BaseRequest):
    """On aiohttp, which takes well under half the CPU of the default."""

    def __init__(self, proxy: str = "") -> None:
        self._proxy = proxy or None
        self._session: aiohttp.ClientSession | None = None

    @property
    def session(self) -> aiohttp.ClientSession:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=trusted()),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=self._proxy,
            # Each call has its own limit.
            timeout=aiohttp.ClientTimeout(),
        )
        return self._session

    @property
    def read_timeout(self) -> float | None:
        return None

    async def initialize(self) -> None:
        """The session opens on first use."""

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    async def post_form(self, url: str, parameters: dict[str, Any]) -> Any:
        """For plain data, which need not be searched for objects and files as `Bot` would."""
        # `post` only hands it on to `do_request`.
        return await self.post(url, cast(RequestData, _form(parameters)))

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | bytes | None = None,
        *_: Any,
        **__: Any,
    ) -> tuple[int, bytes]:
        if isinstance(request_data, bytes):
            call = self.session.post(url, data=request_data, headers=_FORM)
        else:
            form = aiohttp.FormData(request_data.json_parameters if request_data else {})
            files = request_data.multipart_data if request_data else {}
            for name, (filename, content, kind) in files.items():
                form.add_field(name, content, filename=filename, content_type=kind)
            call = self.session.post(url, data=form)
        try:
            async with call as response:
                return response.status, await response.read()
        except (aiohttp.ClientError, TimeoutError) as fault:
            # Only the type: the text would hold the URL, and so the token.
            never_left = isinstance(fault, aiohttp.ClientConnectorError)
            sort = _NotConnected if never_left else error.NetworkError
            raise sort(type(fault).__name__) from None

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        try:
            return msgspec.json.decode(payload, type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeDecodeError):
            # The standard parser takes a lone surrogate, which must not block a whole batch.
            return BaseRequest.parse_json_payload(payload)


class Api:
    def __init__(self, config: TelegramConfig, health: Health | None = None) -> None:
        self.config, self.health = config, health or Health()
        self.transport = Transport(config.proxy)
        self.bot = Bot(
            config.token,
            base_url=f"{config.api_url}/bot",
            base_file_url=f"{config.api_url}/file/bot",
            request=self.transport,
            get_updates_request=self.transport,
        )

    async def call(self, method: str, **parameters: Any) -> Any:
        try:
            result = await self._call(method, parameters)
        except Unreachable as why:
            self.health.unanswered(str(why))
            if method.startswith("send") and not isinstance(why, NeverSent):
                raise InDoubt(str(why)) from None
            raise
        except Trouble:
            self.health.answered()
            raise
        self.health.answered()
        return result

    async def _call(self, method: str, parameters: dict[str, Any]) -> Any:
        seconds = _SECONDS_FOR.get(method, _SECONDS)
        try:
            async with asyncio.timeout(seconds):
                if method in _UPLOADS:
                    return await self.bot.do_api_request(method, parameters)
                return await self.transport.post_form(f"{self.bot.base_url}/{method}", parameters)
        except TimeoutError:
            raise TimedOut(f"no answer in {seconds} s") from None
        except error.TelegramError as fault:
            raise _sorted(fault) from None
        except KeyError:
            raise Unreachable("the reply had no result") from None

    async def who_am_i(self) -> dict[str, Any]:
        try:
            me: dict[str, Any] = await self.call("getMe")
        except BadToken:
            raise Misconfigured(
                "Telegram refused TELEGRAM_BOT_TOKEN. Copy it again from @BotFather."
            ) from None
        except Trouble:
            way = "the proxy in HTTPS_PROXY" if self.config.proxy else "the network"
            raise Unreachable(
                f"I cannot reach Telegram. Check {way}, and TELEGRAM_API_URL if set."
            ) from None
        return me

    async def download(self, file_id: str, most: int) -> bytes:
        """Raises `Gone` if a self-hosted server has the file, but no way to give it to us."""
        path = (await self.call("getFile", file_id=file_id)).get("file_path", "")
        if self.config.is_self_hosted and Path(path).is_absolute():
            return await asyncio.to_thread(_read, Path(path), most)
        url = f"{self.bot.base_file_url}/{path}"
        try:
            async with asyncio.timeout(_SECONDS), self.transport.session.get(url) as response:
                if response.status == 404 and self.config.is_self_hosted:
                    raise Gone
                response.raise_for_status()
                return await read_at_most(response, most)
        except TimeoutError:
            raise TimedOut(f"no file in {_SECONDS} s") from None
        except aiohttp.ClientError as fault:
            raise Unreachable(type(fault).__name__) from None


def _form(parameters: dict[str, Any]) -> bytes:
    fields = {
        name: value if isinstance(value, str) else msgspec.json.encode(value).decode()
        for name, value in parameters.items()
        if value is not None
    }
    return URL.build(query=fields).raw_query_string.encode()


def _read(path: Path, most: int) -> bytes:
    """With --local, a server gives a path on its own disk."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError:
        raise Gone from None


def _sorted(fault: error.TelegramError) -> Trouble:
    said = fault.message.lower()
    if isinstance(fault, error.RetryAfter):
        wait = fault.retry_after
        return Later(wait.total_seconds() if isinstance(wait, timedelta) else wait)
    if isinstance(fault, error.ChatMigrated):
        return Moved(f"telegram:{fault.new_chat_id}")
    if isinstance(fault, error.InvalidToken | error.EndPointNotFound):
        return BadToken("the token was refused")
    if any(words in said for words in _NO_PHOTOS):
        return Hopeless(said)
    if any(words in said for words in _MUTED):
        return Muted(said)
    if isinstance(fault, error.Forbidden) or any(words in said for words in _BARRED):
        return Barred(said)
    # BadRequest is a kind of NetworkError, so it must be told apart before anything is retried.
    if isinstance(fault, error.BadRequest):
        return Gone() if any(words in said for words in _GONE) else Hopeless(said)
    if isinstance(fault, _NotConnected):
        return NeverSent("NetworkError")
    return Unreachable(said if isinstance(fault, error.Conflict) else type(fault).__name__)
