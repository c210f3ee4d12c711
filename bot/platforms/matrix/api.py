"""Calls to the homeserver, with each failure sorted by what is to be done about it."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote, urlencode

import aiohttp
import nio

from bot.common.backoff import Backoff
from bot.common.network import trusted
from bot.outbound.health import Health
from bot.outbound.platform import Barred, Hopeless, Later, Muted, Trouble, Unreachable, read_at_most

log = logging.getLogger(__name__)

Json = dict[str, Any]

# Seconds of silence after which a call is given up.
PATIENCE = 15
LONGEST_WAIT = 3600

_NETWORK = (aiohttp.ClientError, TimeoutError, ValueError)
_PERSISTENTLY = Backoff(0.5, 60, 12)
# Refusals that are about the account, not the room, and hold until someone lifts them.
_RESTRICTIONS = {
    "M_CONSENT_NOT_GIVEN": "The homeserver wants its terms accepted for my account",
    "M_USER_SUSPENDED": "The homeserver’s admin has suspended my account",
    "M_USER_LOCKED": "The homeserver’s admin has locked my account",
    "M_RESOURCE_LIMIT_EXCEEDED": "The homeserver is over a limit that its admin set",
}


class LoggedOut(Unreachable):
    pass


class Expired(LoggedOut):
    """The token has run out, but its device and keys still stand."""


class Restricted(Unreachable):
    """Whatever was to be sent waits, as in an outage."""


class NeedsPassword(Hopeless):
    def __init__(self, session: str) -> None:
        self.session = session


class NeedsApproval(Hopeless):
    def __init__(self, url: str) -> None:
        self.url = url


class Client(nio.AsyncClient):  # type: ignore[misc]
    """nio's, with a time limit on every call, our proxy, and an eye on its token."""

    def __init__(
        self, homeserver: str, proxy: str = "", health: Health | None = None, **how: Any
    ) -> None:
        super().__init__(homeserver, **how)
        self.health = health or Health()
        self._proxy = proxy or None
        self._sync_patience = PATIENCE
        self._logged_out = asyncio.Event()

    async def send(
        self,
        method: str,
        path: str,
        data: Any = None,
        headers: dict[str, str] | None = None,
        trace_context: Any = None,
        timeout: float | None = None,
    ) -> aiohttp.ClientResponse:
        # nio gives 0, meaning no limit, for a first sync.
        seconds = self._sync_patience if timeout == 0 else timeout or PATIENCE
        limit = aiohttp.ClientTimeout(total=seconds + 60, connect=PATIENCE, sock_read=seconds)
        try:
            response = await self._http().request(
                method, self.homeserver + path, data=data, headers=headers, timeout=limit
            )
        except _NETWORK as fault:
            self.health.unanswered(type(fault).__name__)
            if timeout == 0 and isinstance(fault, TimeoutError):
                # An account in many rooms may really need longer.
                self._sync_patience = min(300, 2 * self._sync_patience)
            raise
        if timeout == 0 and response.ok:
            self._sync_patience = PATIENCE
        # Seen here, since nio swallows some refusals and answers others by dropping its token.
        if response.status == 401 and not path.endswith("device_signing/upload"):
            self._logged_out.set()
        await self._note_restriction(path, response)
        from_the_homeserver = response.ok or response.content_type == "application/json"
        if from_the_homeserver and response.status != 401 and response.status < 500:
            self.health.answered()
        else:
            self.health.unanswered(f"HTTP {response.status}")
        return response

    async def until_logged_out(self) -> None:
        await self._logged_out.wait()
        raise LoggedOut("the token was refused")

    async def _note_restriction(self, path: str, response: aiohttp.ClientResponse) -> None:
        if response.ok and any(part in path for part in ("/send/", "/join", "/whoami")):
            self.health.problem("account", "")
        elif response.status in (401, 403) and response.content_type == "application/json":
            error = await response.json()
            if not (isinstance(error, dict) and (why := _restriction(str(error.get("errcode"))))):
                return
            if self.health.problems.get("account") != why:
                # The address may let anyone accept them, so it is for the log alone.
                log.warning("%s", f"{why} {error.get('consent_uri', '')}".rstrip())
            self.health.problem("account", why)

    def _http(self) -> aiohttp.ClientSession:
        session: aiohttp.ClientSession | None = getattr(self, "client_session", None)
        if session is None:
            connector = aiohttp.TCPConnector(ssl=trusted())
            session = aiohttp.ClientSession(connector=connector, proxy=self._proxy)
            self.client_session = session
        return session


async def by_nio(call: Awaitable[Any]) -> Any:
    try:
        response = await call
    except (*_NETWORK, nio.LocalProtocolError, nio.MembersSyncError) as fault:
        raise Unreachable(type(fault).__name__) from None
    if isinstance(response, nio.ErrorResponse):
        error = {
            "errcode": response.status_code,
            "retry_after_ms": response.retry_after_ms,
            "soft_logout": response.soft_logout,
        }
        answer = response.transport_response
        raise _sorted(answer.status, error, answer.headers) if answer else Unreachable("no answer")
    return response


async def persist(call: Callable[[], Awaitable[Any]]) -> Any:
    """Until it is refused, or has stayed out of reach for some minutes."""
    return await _PERSISTENTLY.retry(call, Trouble, (Barred, Hopeless, Muted, Restricted))


async def raw(
    client: nio.AsyncClient,
    method: str,
    *path: str,
    body: Json | None = None,
    query: Sequence[tuple[str, str]] = (),
) -> Any:
    """For what nio cannot do, or reads wrongly."""
    url = "/_matrix/client/v3/" + "/".join(quote(part, safe="") for part in path)
    url += f"?{urlencode(query)}" if query else ""
    return await _request(client, method, url, None if body is None else json.dumps(body).encode())


async def get(client: nio.AsyncClient, url: str) -> Any:
    return await _request(client, "GET", url, None)


async def upload(client: nio.AsyncClient, content: bytes, kind: str) -> str:
    answer = await _request(client, "POST", "/_matrix/media/v3/upload", content, kind)
    return str(answer["content_uri"])


async def download(client: nio.AsyncClient, uri: str, most: int) -> bytes:
    server, _, media = uri.removeprefix("mxc://").partition("/")
    url = f"/_matrix/client/v1/media/download/{quote(server, safe='')}/{quote(media, safe='')}"
    try:
        async with await client.send("GET", url, headers=_authorised(client)) as response:
            if not response.ok:
                error = await response.json(content_type=None)
                raise _sorted(response.status, error if isinstance(error, dict) else {}, {})
            return await read_at_most(response, most)
    except _NETWORK as fault:
        raise Unreachable(type(fault).__name__) from None


async def _request(
    client: nio.AsyncClient,
    method: str,
    url: str,
    body: bytes | None,
    kind: str = "application/json",
) -> Any:
    answer = None
    try:
        async with await client.send(
            method, url, body, _authorised(client) | {"Content-Type": kind}
        ) as response:
            with suppress(ValueError):
                answer = await response.json(content_type=None)
    except _NETWORK as fault:
        raise Unreachable(type(fault).__name__) from None
    if response.status != 200 or answer is None:
        raise _sorted(response.status, answer if isinstance(answer, dict) else {}, response.headers)
    return answer


def _authorised(client: nio.AsyncClient) -> dict[str, str]:
    return {"Authorization": f"Bearer {client.access_token}"} if client.access_token else {}


def _sorted(status: int, error: Json, headers: Mapping[str, str]) -> Trouble:
    code = str(error.get("errcode") or status)
    if status == 429:
        asked = _retry_after(headers) or (error.get("retry_after_ms") or 5000) / 1000
        return Later(min(LONGEST_WAIT, asked))
    if status in (401, 403) and (why := _restriction(code)):
        return Restricted(why)
    if status == 401 and (url := error.get("params", {}).get("m.oauth", {}).get("url")):
        return NeedsApproval(str(url))
    if status == 401 and "session" in error:
        return NeedsPassword(error["session"])
    if not error.get("errcode") and status != 413:
        # Not the homeserver's word, but that of some gateway that cannot reach it.
        return Unreachable(code)
    if status == 401:
        return Expired(code) if error.get("soft_logout") else LoggedOut(code)
    if status == 403:
        return Barred(code)
    return Hopeless(code) if 400 <= status < 500 else Unreachable(code)


def _restriction(code: str) -> str:
    return f"{_RESTRICTIONS[code]}, so nothing can be sent." if code in _RESTRICTIONS else ""


def _retry_after(headers: Mapping[str, str]) -> float:
    value = headers.get("Retry-After", "")
    if value.isdecimal():
        return int(value)
    with suppress(ValueError):
        return max(1, parsedate_to_datetime(value).timestamp() - time.time())
    return 0
