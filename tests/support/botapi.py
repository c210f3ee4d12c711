"""A strict Bot API server.

Requests, replies and updates are all checked against aiogram's generated models, which are a
reading of the API independent of ours. Anything that Telegram would refuse, or silently cut, is
kept in `violations`.
"""

import asyncio
import json
import re
import time
from collections import defaultdict
from contextlib import suppress
from urllib.parse import urlsplit

from aiogram import methods, types
from aiohttp import web
from pydantic import TypeAdapter, ValidationError

from tests.support import rich
from tests.support.botchats import ME, TAP_SECONDS, Chats, Refuse
from tests.support.servers import free_port

TOKEN = "4242:only-for-tests-AAAAAAAAAAAAAAAAAAAAAAA"
RATE_LIMITED = ("sendMessage", "editMessageText", "sendDocument", "sendPhoto", "editMessageMedia")
_JSON = (
    "reply_markup",
    "reply_parameters",
    "link_preview_options",
    "allowed_updates",
    "commands",
    "scope",
    "reaction",
    "media",
)


class DropTheReply(Exception):
    pass


class BotApi(Chats):
    def __init__(self, checks=True, tls=None):
        super().__init__()
        self.checks, self.limits, self._tls = checks, False, tls
        self.port = free_port()
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self.settings = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": self.url}
        self.queue, self.calls = [], []
        # Updates to hand out once more, though they were acknowledged.
        self.again = []
        self.files, self.errors = {}, {}
        # By scope and language, and by language.
        self.menus, self.descriptions = {}, {}
        self.webhook = self.webhook_error = self.allowed = None
        # As set at @BotFather.
        self.privacy = self.joins = True
        # A self-hosted server has no route for files. With --local, `local` is its folder for them.
        self.self_hosted, self.local = False, None
        self.conflicts = self.polls = 0
        # Methods that get no answer, and how many calls to them have come.
        self.hung, self.hangs = set(), 0
        # Called before each request. It may raise, or return an exception to raise afterwards.
        self.fault = lambda method, params: None
        self.on_call = lambda method, params: None
        self._recent = defaultdict(list)
        self._news, self._poll, self._last_poll = asyncio.Event(), None, (None, 0)

    @property
    def menu(self):
        return self.menus.get(("default", ""))

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24)
        app.add_routes([web.post("/bot{token}/{method}", self._serve)])
        app.add_routes([web.get("/file/bot{token}/{path}", self._download)])
        self._runner = web.AppRunner(
            app, handler_cancellation=True, shutdown_timeout=0.1, access_log=None
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port, ssl_context=self._tls).start()
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def update(self, **content):
        update = {"update_id": next(self.ids), **content}
        if self.checks:
            types.Update.model_validate(update)
        if message := content.get("message"):
            self.posts[message["chat"]["id"]][message["message_id"]] = message
        return update

    def push(self, update):
        if tap := update.get("callback_query"):
            self.tapped_at[tap["id"]] = self.now()
        if self._is_passed_on(update):
            self.queue.append(update)
            self._news.set()
        return update

    def count(self, *names):
        return sum(method in names for method, _ in self.calls)

    async def _download(self, request):
        assert request.match_info["token"] == TOKEN
        if self.self_hosted or self.local:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["path"]])

    async def _serve(self, request):
        method = request.match_info["method"]
        form = await request.post()
        params = {k: json.loads(v) if k in _JSON else v for k, v in form.items()}
        try:
            if request.match_info["token"] != TOKEN:
                raise Refuse(401, "Unauthorized")
            if method in self.hung:
                self.hangs += 1
                await asyncio.Event().wait()
            afterwards = self.fault(method, params)
            model = self._check(method, params)
            self._admit(method, params)
            result = getattr(self, method)(params)
            result = await result if asyncio.iscoroutine(result) else result
            if model and method != "getUpdates":
                TypeAdapter(model.__returning__).validate_python(result)
            self.calls.append((method, params))
            self.on_call(method, params)
            if afterwards:
                raise afterwards
        except DropTheReply:
            request.transport.abort()
            return web.Response()
        except Refuse as no:
            if no.status == 502:
                return web.Response(status=502, text="<html>Bad Gateway</html>")
            body = {"ok": False, "error_code": no.status, "description": no.description}
            extra = {"parameters": no.parameters} if no.parameters else {}
            return web.json_response(body | extra, status=no.status)
        return web.json_response({"ok": True, "result": result})

    def _check(self, method, params):
        if not self.checks:
            return None
        model = getattr(methods, method[0].upper() + method[1:])
        attached = params.get("media", {}).get("media", "").removeprefix("attach://")
        params = {name: value for name, value in params.items() if name != attached}
        self._require(params.keys() <= model.model_fields.keys(), f"unknown field in {method}")
        try:
            model(**{k: "a file" if isinstance(v, web.FileField) else v for k, v in params.items()})
        except ValidationError as error:
            self._require(False, str(error))
        return model

    def _admit(self, method, params):
        chat = int(params.get("chat_id", 0))
        if chat in self.errors:
            raise self.errors[chat]
        if not (self.limits and method in RATE_LIMITED):
            return
        now = time.monotonic()
        for key, most, seconds in (
            (chat, 20 if chat < 0 else 999, 60),
            (chat, 3, 2.5),
            ("all", 30, 0.9),
        ):
            if len(lately := [at for at in self._recent[key] if at > now - seconds]) >= most:
                self.violations.append(f"more than {most} in {seconds} s")
                raise Refuse(
                    429, "Too Many Requests", retry_after=int(lately[0] + seconds - now) + 1
                )
        self._recent[chat].append(now)
        self._recent["all"].append(now)

    def getMe(self, params):
        return ME | {"can_join_groups": self.joins, "can_read_all_group_messages": not self.privacy}

    async def getUpdates(self, params):
        if self.webhook:
            raise Refuse(409, "Conflict: can't use getUpdates method while webhook is active")
        self._require("allowed_updates" in params, "allowed_updates was left to chance")
        self.allowed = params["allowed_updates"]
        offset, limit = int(params.get("offset", 0)), min(100, int(params.get("limit", 100)))
        (last_offset, then), self._last_poll = self._last_poll, (offset, time.monotonic())
        if offset == last_offset and time.monotonic() - then < 0.5:
            limit = 1
        self.conflicts += self._poll is not None
        self._poll = mine = object()
        self.polls += 1
        try:
            self.queue = [u for u in self.queue if u["update_id"] >= offset and self._is_fresh(u)]
            if not self.queue:
                self._news.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), float(params.get("timeout", 0)))
            if self._poll is not mine:
                raise Refuse(409, "Conflict: terminated by other getUpdates request")
            again, self.again = self.again, []
            return (again + self.queue)[:limit]
        finally:
            self._poll = None if self._poll is mine else self._poll

    def _is_fresh(self, update):
        tap = update.get("callback_query", {}).get("id")
        return self.now() - self.tapped_at.get(tap, self.now()) <= TAP_SECONDS

    def _is_passed_on(self, update):
        if self.allowed and not update.keys() & set(self.allowed):
            return False
        message = update.get("message") or update.get("edited_message") or {}
        text = message.get("text") or message.get("caption")
        if "rich_message" in message:
            text = rich.opening(message["rich_message"]) or " "
        if not (text and self.privacy) or message["chat"]["type"] == "private":
            return True
        chat, command = message["chat"]["id"], re.match(r"/\w+(?:@(\w+))?", text)
        if ME["id"] in self.admins[chat] or message.get("reply_to_message", {}).get("from") == ME:
            return True
        if command and command[1]:
            return command[1].lower() in (ME["username"], *self.aliases)
        return bool(command) and chat not in self.another_bot_spoke_last

    def getFile(self, params):
        name = path = params["file_id"]
        if len(self.files[name]) > 20 * 2**20 and not self.local:
            raise Refuse(400, "Bad Request: file is too big")
        if self.local:
            path = self.local / TOKEN / "documents" / name
            if self.local.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(self.files[name])
        return {"file_id": name, "file_unique_id": name, "file_path": str(path)}

    def _language(self, params):
        code = params.get("language_code", "")
        self._require(re.fullmatch("([a-z]{2})?", code), "invalid language code specified")
        return code

    def setMyCommands(self, params):
        menu, scope = params["commands"], params.get("scope", {"type": "default"})["type"]
        self._require(len(menu) <= 100, "too many commands")
        for entry in menu:
            self._require(re.fullmatch(r"[a-z0-9_]{1,32}", entry["command"]), "BOT_COMMAND_INVALID")
            self._require(0 < len(entry["description"]) <= 256, "a command's description")
        self.menus[scope, self._language(params)] = menu
        return True

    def setMyDescription(self, params):
        self._require(len(params["description"]) <= 512, "the description is too long")
        self.descriptions[self._language(params)] = params["description"]
        return True

    def description_for(self, language):
        return self.descriptions.get(language) or self.descriptions.get("", "")

    def getMyDescription(self, params):
        return {"description": self.descriptions.get(self._language(params), "")}

    def setWebhook(self, params):
        url = urlsplit(params["url"])
        if not self.local and url.scheme != "https":
            raise Refuse(400, "Bad Request: bad webhook: An HTTPS URL must be provided for webhook")
        if not self.local and url.port not in (None, 80, 88, 443, 8443):
            ports = "Webhook can be set up only on ports 80, 88, 443 or 8443"
            raise Refuse(400, f"Bad Request: bad webhook: {ports}")
        self.webhook, self.allowed = params, params.get("allowed_updates", self.allowed)
        return True

    def deleteWebhook(self, params):
        self.webhook = None
        return True

    def getWebhookInfo(self, params):
        url = self.webhook["url"] if self.webhook else ""
        info = {
            "url": url,
            "has_custom_certificate": False,
            "pending_update_count": len(self.queue),
        }
        if self.webhook_error:
            info |= {"last_error_date": int(self.now()), "last_error_message": self.webhook_error}
        return info
