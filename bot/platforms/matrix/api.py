"""Calls to the homeserver, with each failure sorted by what is to be done about it."""

import json
from collections.abc import Awaitable
from typing import Any
from urllib.parse import quote

import aiohttp
import nio

from bot.outbound.platform import Barred, Hopeless, Later, Trouble, Unreachable, read_at_most

Json = dict[str, Any]

_NETWORK = (aiohttp.ClientError, TimeoutError, ValueError)


class LoggedOut(Unreachable):
    pass


class NeedsPassword(Hopeless):
    def __init__(self, session: str) -> None:
        self.session = session


async def by_nio(call: Awaitable[Any]) -> Any:
    try:
        response = await call
    except (*_NETWORK, nio.LocalProtocolError, nio.MembersSyncError) as fault:
        raise Unreachable(type(fault).__name__) from None
    if isinstance(response, nio.ErrorResponse):
        status = response.transport_response.status if response.transport_response else 500
        raise _sorted(
            status, {"errcode": response.status_code, "retry_after_ms": response.retry_after_ms}
        )
    return response


async def raw(client: nio.AsyncClient, method: str, *path: str, body: Json | None = None) -> Any:
    """For what nio cannot do, or reads wrongly."""
    url = "/_matrix/client/v3/" + "/".join(quote(part, safe="") for part in path)
    return await _request(client, method, url, None if body is None else json.dumps(body).encode())


async def upload(client: nio.AsyncClient, content: bytes) -> str:
    answer = await _request(
        client, "POST", "/_matrix/media/v3/upload", content, "application/octet-stream"
    )
    return str(answer["content_uri"])


async def download(client: nio.AsyncClient, uri: str, most: int) -> bytes:
    server, _, media = uri.removeprefix("mxc://").partition("/")
    url = f"/_matrix/client/v1/media/download/{quote(server, safe='')}/{quote(media, safe='')}"
    try:
        async with await client.send("GET", url, headers=_authorised(client)) as response:
            response.raise_for_status()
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
    try:
        async with await client.send(
            method, url, body, _authorised(client) | {"Content-Type": kind}
        ) as response:
            answer = await response.json(content_type=None)
    except _NETWORK as fault:
        raise Unreachable(type(fault).__name__) from None
    if response.status != 200:
        raise _sorted(response.status, answer if isinstance(answer, dict) else {})
    return answer


def _authorised(client: nio.AsyncClient) -> dict[str, str]:
    return {"Authorization": f"Bearer {client.access_token}"} if client.access_token else {}


def _sorted(status: int, error: Json) -> Trouble:
    code = str(error.get("errcode") or status)
    if status == 429:
        return Later((error.get("retry_after_ms") or 5000) / 1000)
    if status == 401:
        return NeedsPassword(error["session"]) if "session" in error else LoggedOut(code)
    if status == 403:
        return Barred(code)
    return Hopeless(code) if 400 <= status < 500 else Unreachable(code)
