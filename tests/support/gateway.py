"""What stands between the bot and the homeserver, to hang, refuse and watch its calls."""

import asyncio
import re
from contextlib import suppress

import aiohttp
from aiohttp import web
from yarl import URL

from tests.support.servers import free_port


class Gateway:
    """A reverse proxy on loopback. All that no rule catches goes to the real server."""

    def __init__(self, upstream, tls=None):
        self.upstream, self.tls, self.port = upstream, tls, free_port()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self.calls, self.rules = [], []

    async def __aenter__(self):
        self._http = aiohttp.ClientSession()
        app = web.Application(client_max_size=10**7)
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, ssl_context=self.tls).start()
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        await self._http.close()

    def on(self, pattern, rule, times=float("inf")):
        """`rule` gets each request that matches, and gives an answer or else None."""
        self.rules.append([re.compile(pattern), rule, times])

    def hang(self, pattern, times=float("inf")):
        self.on(pattern, lambda request: asyncio.Event().wait(), times)

    def answer(self, pattern, status, body, times=float("inf"), **headers):
        async def rule(request):
            return web.json_response(body, status=status, headers=headers)

        self.on(pattern, rule, times)

    def count(self, pattern):
        return sum(bool(re.search(pattern, call)) for call in self.calls)

    async def forward(self, request, body=None):
        headers = {k: v for k, v in request.headers.items() if k.lower() in _PASSED_ON}
        url = URL(self.upstream + request.raw_path, encoded=True)
        data = body or await request.read() or None
        with suppress(aiohttp.ClientError):
            async with self._http.request(request.method, url, data=data, headers=headers) as got:
                kept = {k: v for k, v in got.headers.items() if k.lower() in _PASSED_ON}
                return web.Response(status=got.status, body=await got.read(), headers=kept)
        return web.Response(status=502, text="Bad Gateway")

    async def _handle(self, request):
        self.calls.append(call := f"{request.method} {request.path}?{request.query_string}")
        for entry in self.rules:
            pattern, rule, times = entry
            if times and pattern.search(call):
                entry[2] -= 1
                if (answer := await rule(request)) is not None:
                    return answer
        return await self.forward(request)


_PASSED_ON = ("authorization", "content-type", "retry-after")
