"""Telegram, as the engine and the courier see it."""

import logging
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp.web import RouteDef
from telegram import InputFile

from bot.chat import IMPORT_BYTES, Input, Post, Signal, Want, native, thread_of
from bot.chat.text import Refusal, plain
from bot.commands.catalog import THEMES
from bot.common.config import TelegramConfig
from bot.common.tasks import BackgroundTasks, KeyedLocks
from bot.inbound.engine import Engine
from bot.outbound.pacing import Limit, Pacer, Urgency
from bot.outbound.platform import Barred, Hopeless, Platform, Trouble
from bot.platforms.telegram import polling, render, updates, webhook
from bot.platforms.telegram.api import Api
from bot.platforms.telegram.updates import Message, Tap, Update, User

log = logging.getLogger(__name__)

TOAST = 200
_NO_PREVIEW = '{"is_disabled":true}'
_PRIVACY = (
    "Make me an admin, so that I see every command. Otherwise Telegram may keep one from me when "
    "another bot has posted since I did: then reply to me, or add my name after the command."
)


class TelegramPacer(Pacer):
    def limits(self, chat: str, urgency: Urgency) -> tuple[Limit, ...]:
        any_chat = Limit(3, 3.05, burst=3)
        # What is less urgent leaves some of a group's minute unused, so that a ping finds room.
        a_group = Limit(20 - urgency, 60.5, burst=14 - 2 * urgency)
        return (any_chat, a_group) if "-" in chat else (any_chat,)


class Telegram(Platform):
    name = "telegram"

    def __init__(self, config: TelegramConfig) -> None:
        self.config, self.api = config, Api(config)
        self.pacer = TelegramPacer(a_second=29) if config.paced else Pacer()
        self.me, self.sees_everything = User(0), False
        self._locks, self._toasts = KeyedLocks(), BackgroundTasks()

    async def check(self) -> list[str]:
        await self._introduce()
        how = "a webhook" if self.config.webhook_url else "long polling"
        privacy = (
            "Privacy mode is on, so a bare /command may not arrive if another bot posted last. "
            "Make the bot an admin of its groups, or turn it off with /setprivacy at @BotFather."
        )
        return [f"Telegram: @{self.me.username}, by {how}."] + [privacy] * (
            not self.sees_everything
        )

    async def open(self, engine: Engine) -> None:
        await self._introduce()
        self.engine, self.can_send = engine, True
        log.info("Serving Telegram as @%s.", self.me.username)

    async def listen(self) -> None:
        def report(caught_up: bool) -> None:
            self.caught_up = caught_up

        menu = [{"command": c.name, "description": c.summary} for cs in THEMES.values() for c in cs]
        self._toasts.start(self._try("setMyCommands", commands=menu))
        if self.config.webhook_url:
            await webhook.watch(self.api, self.config, report)
        else:
            await polling.poll(self.api, self.handle, report)

    def routes(self) -> list[RouteDef]:
        if not self.config.webhook_url:
            return []
        return [webhook.route(self.config, self.handle, lambda: self.can_send)]

    async def close(self) -> None:
        self.can_send = False
        await self._toasts.finish(within=1)
        await self.api.transport.shutdown()

    async def handle(self, raw: object) -> None:
        """Returns once the update may be acknowledged."""
        try:
            update = msgspec.convert(raw, Update)
        except (msgspec.ValidationError, RecursionError, UnicodeError):
            log.warning("Passed over an update that I cannot read.")
            return
        async with self._locks.of(str(update.chat)):
            try:
                await self._dispatch(update)
            except Exception:
                # It would only fail again, and hold up the rest of its chat.
                log.exception("An update from chat %s met a bug", update.chat)

    async def fetch(self, want: Want, key: str, input: Input) -> Any:
        try:
            if want is Want.IS_ADMIN and input.user:
                with suppress(Hopeless, Barred):
                    member = await self.api.call(
                        "getChatMember", chat_id=native(input.table), user_id=native(input.user.id)
                    )
                    return member["status"] in ("creator", "administrator")
                raise Refusal("Telegram will not tell me who is an admin here. Make me one first.")
            if want is Want.FILE and input.attachment:
                size, _, file_id = input.attachment.partition(" ")
                if int(size) > IMPORT_BYTES:
                    raise Refusal("An import is at most 1 MB.")
                return await self.api.download(file_id, IMPORT_BYTES)
        except Trouble:
            raise Refusal("Telegram did not answer me just now. Try that again.") from None
        return None

    async def send(self, table: str, post: Post) -> tuple[str, bool]:
        where: dict[str, Any] = {"chat_id": native(post.to or table)}
        if not post.to and thread_of(table):
            where["message_thread_id"] = thread_of(table)
        if post.reply_to:
            where["reply_parameters"] = {
                "message_id": int(post.reply_to),
                "allow_sending_without_reply": True,
            }
        if post.file:
            document = InputFile(post.file[1].encode(), post.file[0])
            caption = render.message(post, self._link(table))
            sent = await self.api.call(
                "sendDocument", document=document, caption=caption, parse_mode="HTML", **where
            )
        else:
            sent = await self._write("sendMessage", table, post, where)
        return str(sent["message_id"]), True

    async def edit(self, table: str, message: str, post: Post, version: int) -> None:
        try:
            where = {"chat_id": native(table), "message_id": message}
            await self._write("editMessageText", table, post, where)
        except Hopeless as why:
            if "message is not modified" not in str(why):
                raise

    async def do_chore(self, table: str, message: str, chore: str) -> None:
        where = {"chat_id": native(table), "message_id": message}
        if chore == "pin":
            await self.api.call("pinChatMessage", disable_notification=True, **where)
        else:
            await self.api.call("unpinChatMessage", **where)

    async def _introduce(self) -> None:
        me = await self.api.who_am_i()
        self.me = msgspec.convert(me, User)
        self.sees_everything = me.get("can_read_all_group_messages", False)

    async def _dispatch(self, update: Update) -> None:
        if update.callback_query:
            await self._tapped(update.callback_query)
        elif update.message:
            await self._heard(update.update_id, update.message)
        elif change := update.my_chat_member:
            input = updates.from_membership(update.update_id, change)
            if input and await self.engine.admission.admits(input.table, change.sender.person()):
                input.text = _PRIVACY * (input.signal is Signal.ADDED and not self.sees_everything)
                await self.engine.handle(input)

    async def _heard(self, update_id: int, message: Message) -> None:
        if message.migrate_to_chat_id:
            await self.engine.move(message.table, f"telegram:{message.migrate_to_chat_id}")
        elif message.migrate_from_chat_id:
            await self.engine.move(f"telegram:{message.migrate_from_chat_id}", message.table)
        elif input := updates.from_message(update_id, message, self.me):
            await self.engine.handle(input)

    async def _tapped(self, tap: Tap) -> None:
        input = updates.from_tap(tap)
        outcome = await self.engine.handle(input) if input else None
        said = (plain(outcome.reply) or outcome.toast) if outcome else ""
        said = said if input else "That button is out of date. /status shows the card."
        if len(units := said.encode("utf-16-le")) > 2 * TOAST:
            said = units[: 2 * TOAST - 2].decode("utf-16-le", "ignore") + "…"
        self._toasts.start(
            self._try("answerCallbackQuery", callback_query_id=tap.id, text=said or None)
        )

    async def _try(self, method: str, **parameters: Any) -> None:
        """For calls that nothing depends on."""
        with suppress(Trouble):
            await self.api.call(method, **parameters)

    async def _write(self, method: str, table: str, post: Post, where: dict[str, Any]) -> Any:
        where |= {"parse_mode": "HTML", "link_preview_options": _NO_PREVIEW}
        if post.buttons or "message_id" in where:
            where["reply_markup"] = msgspec.json.encode(render.keyboard(post)).decode()
        try:
            return await self.api.call(
                method, text=render.message(post, self._link(table)), **where
            )
        except Hopeless as why:
            if "can't parse entities" not in str(why):
                raise
        # A self-hosted Bot API server may be older than the tag for times.
        return await self.api.call(
            method, text=render.message(post, self._link(table), False), **where
        )

    def _link(self, table: str) -> str:
        return f"https://t.me/{self.me.username}?start={updates.link_payload(table)}"
