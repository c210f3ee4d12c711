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
from dataclasses import dataclass, field
from itertools import count

from aiogram import methods, types
from aiohttp import web
from pydantic import TypeAdapter, ValidationError

from tests.support import markup
from tests.support.servers import free_port

TOKEN = "4242:only-for-tests-AAAAAAAAAAAAAAAAAAAAAAA"
ME = {"id": 4242, "is_bot": True, "first_name": "whosup", "username": "whosup_bot"}
RATE_LIMITED = ("sendMessage", "editMessageText", "sendDocument")
_JSON = ("reply_markup", "reply_parameters", "link_preview_options", "allowed_updates", "commands")


class Refuse(Exception):
    def __init__(self, status, description, **parameters):
        self.status, self.description, self.parameters = status, description, parameters


class DropTheReply(Exception):
    pass


@dataclass
class Message:
    id: int
    chat: int
    thread: int | None
    text: str = ""
    entities: list = field(default_factory=list)
    buttons: list = field(default_factory=list)
    pinged: list = field(default_factory=list)
    file: bytes | None = None

    def as_json(self):
        kind = "supergroup" if self.chat < 0 else "private"
        topic = {"message_thread_id": self.thread, "is_topic_message": True} if self.thread else {}
        chat = {"id": self.chat, "type": kind}
        message = {"message_id": self.id, "date": 1, "chat": chat, "from": ME, "text": self.text}
        rows = [[{"text": label, "callback_data": data}] for label, data in self.buttons]
        return message | topic | ({"reply_markup": {"inline_keyboard": rows}} if rows else {})


class BotApi:
    def __init__(self, checks=True):
        self.checks, self.limits = checks, False
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": self.url}
        self.queue, self.calls, self.violations = [], [], []
        # Updates to hand out once more, though they were acknowledged.
        self.again = []
        self.messages = defaultdict(dict)
        self.admins, self.pinned = defaultdict(set), defaultdict(set)
        self.toasts, self.files, self.errors = {}, {}, {}
        self.webhook = self.menu = None
        self.conflicts = self.polls = 0
        # Called before each request. It may raise, or return an exception to raise afterwards.
        self.fault = lambda method, params: None
        self.on_call = lambda method, params: None
        self.ids = count(1)
        self._recent = defaultdict(list)
        self._news, self._poll = asyncio.Event(), None

    async def __aenter__(self):
        app = web.Application(client_max_size=2**24)
        app.add_routes([web.post("/bot{token}/{method}", self._serve)])
        app.add_routes([web.get("/file/bot{token}/{path}", self._download)])
        self._runner = web.AppRunner(
            app, handler_cancellation=True, shutdown_timeout=0.1, access_log=None
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def update(self, **content):
        update = {"update_id": next(self.ids), **content}
        if self.checks:
            types.Update.model_validate(update)
        return update

    def push(self, update):
        self.queue.append(update)
        self._news.set()
        return update

    def count(self, *names):
        return sum(method in names for method, _ in self.calls)

    async def _download(self, request):
        assert request.match_info["token"] == TOKEN
        return web.Response(body=self.files[request.match_info["path"]])

    async def _serve(self, request):
        method = request.match_info["method"]
        form = await request.post()
        params = {k: json.loads(v) if k in _JSON else v for k, v in form.items()}
        try:
            if request.match_info["token"] != TOKEN:
                raise Refuse(401, "Unauthorized")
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

    def _require(self, holds, what):
        if not holds:
            self.violations.append(what)
            raise Refuse(400, f"Bad Request: {what}")

    def _check(self, method, params):
        if not self.checks:
            return None
        model = getattr(methods, method[0].upper() + method[1:])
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

    def _content(self, params, key="text", most=4096):
        try:
            text, entities = (
                markup.parse(params[key]) if "parse_mode" in params else (params[key], [])
            )
        except ValueError as error:
            self._require(False, f"can't parse entities: {error}")
        rows = params.get("reply_markup", {}).get("inline_keyboard", [])
        buttons = [(button["text"], button["callback_data"]) for row in rows for button in row]
        self._require(text.strip() and markup.units(text) <= most, "message is too long")
        self._require(len(entities) <= 100, "entities past 100 are dropped")
        self._require(len(buttons) <= 100 and all(0 < len(row) <= 8 for row in rows), "keyboard")
        self._require(
            all(0 < len(data.encode()) <= 64 for _, data in buttons), "BUTTON_DATA_INVALID"
        )
        return text, entities, buttons

    def _post(self, params, *content):
        thread = int(params.get("message_thread_id", 0)) or None
        self._require(thread != 1, "message thread not found")
        message = Message(next(self.ids), int(params["chat_id"]), thread, *content)
        for kind, words, found in message.entities:
            if kind == "mention" or found.get("href", "").startswith("tg://user?id="):
                message.pinged.append(int(found["href"][13:]) if found else words)
        self._require(len(message.pinged) <= 5, "only five mentions notify")
        self.messages[message.chat][message.id] = message
        return message

    def _find(self, params, missing):
        message = self.messages[int(params["chat_id"])].get(int(params["message_id"]))
        if message is None:
            raise Refuse(400, f"Bad Request: {missing}")
        return message

    def getMe(self, params):
        return ME | {"can_read_all_group_messages": False}

    async def getUpdates(self, params):
        if self.webhook:
            raise Refuse(409, "Conflict: can't use getUpdates method while webhook is active")
        self._require("allowed_updates" in params, "allowed_updates was left to chance")
        self.conflicts += self._poll is not None
        self._poll = mine = object()
        self.polls += 1
        try:
            self.queue = [u for u in self.queue if u["update_id"] >= int(params.get("offset", 0))]
            if not self.queue:
                self._news.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), float(params.get("timeout", 0)))
            if self._poll is not mine:
                raise Refuse(409, "Conflict: terminated by other getUpdates request")
            again, self.again = self.again, []
            return (again + self.queue)[: int(params.get("limit", 100))]
        finally:
            self._poll = None if self._poll is mine else self._poll

    def sendMessage(self, params):
        return self._post(params, *self._content(params)).as_json()

    def sendDocument(self, params):
        message = self._post(params, *self._content(params, "caption", 1024))
        message.file = params["document"].file.read()
        return message.as_json()

    def editMessageText(self, params):
        message, content = self._find(params, "message to edit not found"), self._content(params)
        if content == (message.text, message.entities, message.buttons):
            raise Refuse(400, "Bad Request: message is not modified")
        message.text, message.entities, message.buttons = content
        return message.as_json()

    def answerCallbackQuery(self, params):
        self._require(markup.units(params.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        if params["callback_query_id"] in self.toasts:
            raise Refuse(400, "Bad Request: query is too old")
        self.toasts[params["callback_query_id"]] = params.get("text", "")
        return True

    def pinChatMessage(self, params):
        message = self._find(params, "message to pin not found")
        if ME["id"] not in self.admins[message.chat]:
            raise Refuse(400, "Bad Request: not enough rights to manage pinned messages")
        self._require(params.get("disable_notification") == "true", "a pin that notifies")
        self.pinned[message.chat].add(message.id)
        return True

    def unpinChatMessage(self, params):
        self.pinned[int(params["chat_id"])].discard(int(params["message_id"]))
        return True

    def getChatMember(self, params):
        user = {"id": int(params["user_id"]), "is_bot": False, "first_name": "someone"}
        if user["id"] in self.admins[int(params["chat_id"])]:
            return {"status": "creator", "user": user, "is_anonymous": False}
        return {"status": "member", "user": user}

    def getFile(self, params):
        name = params["file_id"]
        return {"file_id": name, "file_unique_id": name, "file_path": name}

    def setMyCommands(self, params):
        self.menu = params["commands"]
        self._require(len(self.menu) <= 100, "too many commands")
        for entry in self.menu:
            self._require(re.fullmatch(r"[a-z0-9_]{1,32}", entry["command"]), "BOT_COMMAND_INVALID")
            self._require(0 < len(entry["description"]) <= 256, "a command's description")
        return True

    def setWebhook(self, params):
        self.webhook = params
        return True

    def deleteWebhook(self, params):
        self.webhook = None
        return True

    def getWebhookInfo(self, params):
        url = self.webhook["url"] if self.webhook else ""
        return {
            "url": url,
            "has_custom_certificate": False,
            "pending_update_count": len(self.queue),
        }
