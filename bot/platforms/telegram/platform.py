"""Telegram, as the engine and the courier see it."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec
from telegram import InputFile

from bot.chat import Input, Kind, Post, Signal, Want, chat_of, native, thread_of
from bot.common.config import Misconfigured, TelegramConfig
from bot.common.tasks import BackgroundTasks, KeyedLocks
from bot.features.maps.pictures import Drawn
from bot.inbound.dispatcher import Dispatcher
from bot.outbound.pacing import Limit, Pacer, Urgency
from bot.outbound.platform import Gone, Hopeless, Muted, Platform, Trouble
from bot.platforms.telegram import checkup, photos, polling, profile, render, updates, webhook
from bot.platforms.telegram.api import Api
from bot.platforms.telegram.forums import Forums
from bot.platforms.telegram.lookups import Lookups
from bot.platforms.telegram.members import Members
from bot.platforms.telegram.updates import Membership, Message, Tap, Update, User
from bot.store.inbox import Inbox
from bot.text.language import nearest, speaking
from bot.text.spans import N_, phrase, plain

if TYPE_CHECKING:
    from aiohttp.web import RouteDef

log = logging.getLogger(__name__)

TOAST = 200
GLANCE = 60
_NO_PREVIEW = '{"is_disabled":true}'
_PRIVACY = N_(
    "Make me an admin, so that I see every command. Until then Telegram hides one that follows "
    "other words, and may hide any once another bot has posted. A reply to me always arrives."
)


class TelegramPacer(Pacer):
    def limits(self, chat: str, urgency: Urgency) -> tuple[Limit, ...]:
        any_chat = Limit(3, 3.05, burst=3)
        # What is less urgent leaves some of a group's minute unused, so that a ping finds room.
        a_group = Limit(20 - urgency, 60.5, burst=14 - 2 * urgency)
        return (any_chat, a_group) if "-" in chat else (any_chat,)


class Telegram(Platform):
    name = "telegram"
    # A tap is kept for 150 s, and a poll that hangs hides 35 of those from us.
    drops_taps_after = 110

    def __init__(self, config: TelegramConfig) -> None:
        self.config, self.api = config, Api(config, self.health)
        self.pacer = TelegramPacer(a_second=29) if config.paced else Pacer()
        self.me, self.sees_everything = User(0), False
        self._locks, self._toasts = KeyedLocks(), BackgroundTasks()
        self._photos = photos.Photos(self.api, self.scroll)
        # How many of each chat's updates this worker has in hand.
        self._unread = Counter[str]()

    async def check(self) -> list[str]:
        return await checkup.notes(self.api, self.config)

    async def bot_id(self) -> str:
        return self.config.token.partition(":")[0]

    async def probe(self) -> None:
        await self.api.call("getMe")

    async def has_unread(self, table: str) -> bool:
        return chat_of(table) in self._unread or await self._inbox.holds(chat_of(table))

    def has_more_in_hand(self, table: str) -> bool:
        return self._unread[chat_of(table)] > 1

    async def open(self, dispatcher: Dispatcher) -> None:
        await self._introduce()
        self._members = Members(self.api, dispatcher.notes, dispatcher.profiles)
        self._forums = Forums(self.api, dispatcher)
        self._lookups = Lookups(self.api, self._members)
        self.dispatcher, self.can_send = dispatcher, True
        self._inbox = Inbox(dispatcher.redis, self.name)
        log.info("Serving Telegram as @%s.", self.me.username)

    async def listen(self) -> None:
        def report(caught_up: bool) -> None:
            self.caught_up = caught_up

        self._toasts.start(profile.publish(self.api))
        if self.config.webhook_url:
            await polling.drain(self._inbox, self.handle)
            await webhook.watch(self.api, self.config, report)
        else:
            await polling.poll(self.api, self.handle, report, self._inbox)

    def routes(self) -> list["RouteDef"]:
        if not self.config.webhook_url:
            return []
        # Only now, since it brings in a web server.
        from bot.platforms.telegram import receiving

        return [receiving.route(self.config, self.handle, lambda: self.can_send)]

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
        chat = f"telegram:{update.chat}"
        self._unread[chat] += 1
        if update.message:
            self.scroll.add(update.message.table, update.message.date)
        try:
            if work := self._work_for(update):
                async with self._locks.of(chat):
                    await self._members.watch(update)
                    tap = update.callback_query
                    if message := tap.message if tap else update.message:
                        await self._forums.before_hearing(message)
                    await work()
            else:
                await self._members.watch(update)
        except Exception:
            # It would only fail again, and hold up the rest of its chat.
            log.exception("An update from chat %s met a bug", update.chat)
        finally:
            self._unread[chat] -= 1
            if not self._unread[chat]:
                del self._unread[chat]

    async def fetch(self, want: Want, key: str, input: Input) -> Any:
        return await self._lookups.fetch(want, key, input)

    async def send(self, table: str, post: Post) -> tuple[str, bool]:
        if post.deletes:
            await self._delete_theirs(table, post)
            return post.deletes, True
        # A group may have reactions turned off, and a message may be gone: then it is said anew.
        if post.react:
            with suppress(Hopeless, Gone):
                await self.api.call(
                    "setMessageReaction",
                    chat_id=native(post.to or table),
                    message_id=post.reply_to,
                    reaction=[{"type": "emoji", "emoji": post.react}],
                )
                return post.reply_to, True
        if post.replaces:
            with suppress(Hopeless, Gone):
                await self.edit(table, post.replaces, post, 0)
                return post.replaces, True
        if post.file:
            document = InputFile(post.file[1].encode(), post.file[0])
            return await self._post(table, post, "sendDocument", document=document), True
        return await self._post(table, post, "sendMessage"), True

    async def send_picture(self, table: str, post: Post, drawn: Drawn) -> str:
        caption = render.message(post, self._link(table))
        if swapped := await self._photos.swap(table, post, drawn.png, caption):
            return swapped
        photo = InputFile(drawn.png, photos.NAME)
        message = await self._post(table, post, "sendPhoto", photo=photo, disable_notification=True)
        self._photos.sent(table, post, int(message))
        return message

    async def edit(self, table: str, message: str, post: Post, version: int) -> None:
        try:
            where = {"chat_id": native(post.to or table), "message_id": message}
            await self._write("editMessageText", table, post, where)
        except Hopeless as why:
            if "message is not modified" not in str(why):
                raise

    async def delete(self, table: str, message: str, post: Post) -> None:
        try:
            await self.api.call(
                "deleteMessage", chat_id=native(post.to or table), message_id=message
            )
        except Hopeless as why:
            # After 48 hours it cannot be deleted, but it can still lose its buttons.
            if "not found" not in str(why):
                await super().delete(table, message, post)

    async def do_chore(self, table: str, message: str, chore: str) -> None:
        where = {"chat_id": native(table), "message_id": message}
        if chore == "pin":
            await self.api.call("pinChatMessage", disable_notification=True, **where)
        else:
            await self.api.call("unpinChatMessage", **where)

    async def _post(self, table: str, post: Post, method: str, **upload: Any) -> str:
        """A new message. With an upload, the text is its caption."""
        where: dict[str, Any] = {"chat_id": native(post.to or table)}
        if not post.to and thread_of(table):
            await self._forums.before_sending(table, post)
            where["message_thread_id"] = thread_of(table)
        if post.reply_to:
            where["reply_parameters"] = {
                "message_id": int(post.reply_to),
                "allow_sending_without_reply": True,
            }
        if upload:
            caption = render.message(post, self._link(table)) or None
            sent = await self.api.call(method, caption=caption, parse_mode="HTML", **upload | where)
        else:
            sent = await self._write(method, table, post, where)
        if "message_thread_id" in where and not sent.get("is_topic_message"):
            await self._forums.went_astray(table, post, sent["message_id"])
        # A menu will be deleted again.
        if not post.open:
            self.scroll.add(post.to or table, is_card=post.kind is Kind.CARD)
        return str(sent["message_id"])

    async def _delete_theirs(self, table: str, post: Post) -> None:
        try:
            await self.api.call("deleteMessage", chat_id=native(table), message_id=post.deletes)
        except (Hopeless, Gone, Muted) as why:
            if "not found" not in str(why):
                await self.dispatcher.not_deleted(table, post)

    async def _introduce(self) -> None:
        me = await self.api.who_am_i()
        aliases = self.me.aliases
        with suppress(Trouble):
            aliases = (await self.api.call("getChat", chat_id=me["id"])).get("active_usernames", [])
        self.me = msgspec.convert(me | {"aliases": aliases}, User)
        self.sees_everything = me.get("can_read_all_group_messages", False)

    def _work_for(self, update: Update) -> Callable[[], Awaitable[object]] | None:
        """None for chatter, which need not wait behind anything."""
        if update.callback_query:
            return partial(self._tapped, update.callback_query)
        if update.my_chat_member:
            return partial(self._membership_changed, update.update_id, update.my_chat_member)
        if edited := update.edited_message:
            input = updates.from_message(update.update_id, edited, self.me, edited=True)
            return partial(self.dispatcher.handle, input) if input else None
        return self._heard(update.update_id, update.message) if update.message else None

    def _heard(self, update_id: int, message: Message) -> Callable[[], Awaitable[object]] | None:
        if new := message.migrate_to_chat_id:
            return partial(self.dispatcher.move, message.table, f"telegram:{new}")
        if old := message.migrate_from_chat_id:
            return partial(self.dispatcher.move, f"telegram:{old}", message.table)
        if message.forum_topic_reopened:
            return partial(self.dispatcher.reopen, message.table)
        input = updates.from_message(update_id, message, self.me)
        return partial(self.dispatcher.handle, input) if input else None

    async def _membership_changed(self, update_id: int, change: Membership) -> None:
        input = updates.from_membership(update_id, change)
        if input and await self.dispatcher.admission.admits(input.table, change.sender.person()):
            if input.signal is Signal.ADDED and change.new_chat_member.status != "administrator":
                # The host may have changed the mode since we started, and this is when it counts.
                with suppress(Trouble, Misconfigured):
                    await self._introduce()
                input.text = "" if self.sees_everything else _PRIVACY
            await self.dispatcher.handle(input)
        if change.new_chat_member.is_in:
            await self.dispatcher.reopen(f"telegram:{change.chat.id}")

    async def _tapped(self, tap: Tap) -> None:
        input = updates.from_tap(tap)
        outcome = await self.dispatcher.handle(input) if input else None
        said, alert = "", False
        if outcome:
            is_shown = outcome.menu or any(post.replaces for post in outcome.posts)
            said = outcome.toast if is_shown else plain(outcome.reply) or outcome.toast
            # A toast fades before a long reason can be read.
            alert = not outcome.ok and len(said) > GLANCE
        if not input:
            with speaking(nearest(tap.sender.language_code)):
                said = phrase("That button is out of date. /status shows the card.")
        if len(units := said.encode("utf-16-le")) > 2 * TOAST:
            said = units[: 2 * TOAST - 2].decode("utf-16-le", "ignore") + "…"
        self._toasts.start(
            self._try(
                "answerCallbackQuery",
                callback_query_id=tap.id,
                text=said or None,
                show_alert=alert or None,
            )
        )

    async def _try(self, method: str, **parameters: Any) -> None:
        """For calls that nothing depends on."""
        with suppress(Trouble):
            await self.api.call(method, **parameters)

    async def _write(self, method: str, table: str, post: Post, where: dict[str, Any]) -> Any:
        where |= {"parse_mode": "HTML", "link_preview_options": _NO_PREVIEW}
        if post.buttons or post.asks or "message_id" in where:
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
