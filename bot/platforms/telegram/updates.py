"""The parts of an update that we read, and the input that they make."""

import re
from typing import Any

from msgspec import Struct, convert, field

from bot.chat import ANY_MENU, Input, Person, Signal, native, thread_of
from bot.inbound.chatter import FORWARDED, NOT_TEXT, hear
from bot.platforms.telegram import rich

KINDS = ["message", "edited_message", "callback_query", "my_chat_member", "chat_member"]

# Shared by all anonymous admins, by all channels, and by Telegram itself.
_STAND_INS = (1087968824, 136817688, 777000)
_LINK = re.compile(r"/start t(-\d+)(?:_(\d+))?")


class User(Struct):
    id: int
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    username: str = ""
    language_code: str = ""
    # For the bot itself: all of its usernames.
    aliases: list[str] = []

    def person(self) -> Person:
        handle = f"@{self.username}" if self.username else ""
        return Person(f"telegram:{self.id}", f"{self.first_name} {self.last_name}", handle)


class Chat(Struct):
    id: int
    type: str = ""
    title: str = ""
    is_forum: bool = False


class Entity(Struct):
    offset: int
    length: int
    user: User | None = None
    type: str = ""


class Document(Struct):
    file_id: str
    file_size: int = 0


class Anything(Struct):
    pass


class Message(Struct):
    message_id: int
    chat: Chat
    # 0 if the message is out of the bot's reach, and then nothing else of it is known.
    date: int = 0
    sender: User | None = field(default=None, name="from")
    sender_chat: Anything | None = None
    message_thread_id: int = 0
    is_topic_message: bool = False
    text: str = ""
    caption: str = ""
    entities: list[Entity] = []
    document: Document | None = None
    # Its sizes, the largest last.
    photo: list[Document] = []
    reply_to_message: "Message | None" = None
    forward_origin: Anything | None = None
    forum_topic_created: Anything | None = None
    migrate_to_chat_id: int = 0
    migrate_from_chat_id: int = 0
    caption_entities: list[Entity] = []
    edit_date: int = 0
    is_automatic_forward: bool = False
    forum_topic_reopened: Anything | None = None
    new_chat_members: list[User] = []
    left_chat_member: User | None = None
    rich_message: Any = None
    media_group_id: str = ""
    # What Telegram itself may note in a private chat.
    pinned_message: Anything | None = None
    message_auto_delete_timer_changed: Anything | None = None
    chat_background_set: Anything | None = None
    write_access_allowed: Anything | None = None

    @property
    def is_a_note(self) -> bool:
        return bool(
            self.pinned_message
            or self.message_auto_delete_timer_changed
            or self.chat_background_set
            or self.write_access_allowed
            or self.forum_topic_created
        )

    @property
    def file(self) -> Document | None:
        return self.document or (self.photo[-1] if self.photo else None)

    def read(self) -> rich.Reading:
        if self.rich_message:
            return rich.read(self.rich_message)
        units = (self.text or self.caption).encode("utf-16-le", errors="replace")

        def between(start: int, end: int) -> str:
            return units[2 * start : 2 * end].decode("utf-16-le", "ignore")

        reading = rich.Reading(units.decode("utf-16-le"))
        for entity in self.entities or self.caption_entities:
            start, end = entity.offset, entity.offset + entity.length
            if entity.type in rich.QUOTING:
                reading.quoted.append((len(between(0, start)), len(between(0, end))))
            if entity.user:
                reading.mentions.append((between(start, end), entity.user))
        return reading

    @property
    def table(self) -> str:
        # A plain reply thread carries the id too, and is no table of its own.
        topic = f" {self.message_thread_id}" if self.is_topic_message else ""
        return f"telegram:{self.chat.id}{topic}"

    @property
    def beneath(self) -> str | None:
        """The channel post in whose comments it stands; None if it may be in some post's."""
        root, quoted = self.message_thread_id, self.reply_to_message
        if not root or self.is_topic_message:
            return ""
        if quoted and quoted.message_id == root:
            return str(root) if quoted.is_automatic_forward else ""
        return None

    @property
    def author(self) -> User | None:
        anonymous = self.sender_chat or not self.sender or self.sender.id in _STAND_INS
        return None if anonymous else self.sender


class Tap(Struct):
    id: str
    sender: User = field(name="from")
    message: Message | None = None
    data: str = ""


class Standing(Struct):
    status: str
    is_member: bool = True
    can_send_messages: bool = True
    user: User | None = None

    @property
    def is_in(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class Membership(Struct):
    chat: Chat
    sender: User = field(name="from")
    old_chat_member: Standing
    new_chat_member: Standing
    date: int = 0


class Update(Struct):
    update_id: int
    message: Message | None = None
    callback_query: Tap | None = None
    my_chat_member: Membership | None = None
    edited_message: Message | None = None
    chat_member: Membership | None = None

    @property
    def chat(self) -> int:
        about = self.message or self.edited_message or self.my_chat_member or self.chat_member
        about = about or (self.callback_query.message if self.callback_query else None)
        return about.chat.id if about else 0


def chat_in(raw: object) -> str:
    return f"telegram:{convert(raw, Update).chat}"


def link_payload(table: str) -> str:
    return "_".join(filter(None, (f"t{native(table)}", thread_of(table))))


def from_tap(tap: Tap) -> Input | None:
    if not tap.message:
        return None
    if tap.message.chat.is_forum and not tap.message.date:
        # There is no telling which topic's table it was for.
        return None
    return Input(
        f"tap {tap.id}",
        tap.message.table,
        tap.sender.person(),
        tap=tap.data.encode(errors="replace").decode() or ":",
        private=tap.message.table if tap.message.chat.type == "private" else "",
        message=str(tap.message.message_id) if tap.data.startswith("help:") else "",
        has_toast=True,
        language=tap.sender.language_code,
    )


def from_membership(update_id: int, change: Membership) -> Input | None:
    is_in = change.new_chat_member.is_in
    if change.chat.type not in ("group", "supergroup") or is_in == change.old_chat_member.is_in:
        return None
    signal = Signal.ADDED if is_in else Signal.REMOVED
    return Input(
        f"member {update_id}",
        f"telegram:{change.chat.id}",
        signal=signal,
        language=change.sender.language_code,
    )


def from_message(update_id: int, message: Message, me: User, edited: bool = False) -> Input | None:
    reading = message.read()
    text, author, quoted = reading.text, message.author, message.reply_to_message
    private = message.table if message.chat.type == "private" else ""
    if message.is_a_note or (author and author.is_bot) or (private and not author):
        return None
    if edited and not message.edit_date:
        return None
    if quoted and quoted.forum_topic_created:
        # Every message in a topic "replies" to the one that opened it.
        quoted = None
    if message.forward_origin:
        text = ""
    if private and (link := _LINK.fullmatch(text)):
        text = f"/tables telegram:{link[1]} {link[2] or ''}"
    elif private and message.document and not text:
        text = "/help import"
    to_us = bool(quoted and quoted.sender and quoted.sender.id == me.id)
    if not (private or to_us or edited or "/" in text):
        return None
    mentioned = [(words, convert(user, User)) for words, user in reading.mentions]
    # A map of ours is no picture to put under one.
    document = message.file or (quoted and (quoted.document if to_us else quoted.file))
    replied_to = quoted.author if quoted else None
    input = Input(
        f"message {update_id} {message.message_id}",
        message.table,
        author.person() if author else None,
        text,
        private=private,
        message=str(message.message_id),
        title=message.chat.title,
        mentions=tuple((words, user.person()) for words, user in mentioned if not user.is_bot),
        replied_to=replied_to.person() if replied_to and not replied_to.is_bot else None,
        attachment=f"{document.file_size} {document.file_id}" if document else "",
        replies_to=str(quoted.message_id) if to_us and quoted else "",
        answers=ANY_MENU if private else "",
        sees_numbers=False,
        sent=message.date,
        edited=message.edit_date if edited else 0,
        beneath=None if private else message.beneath,
        language=author.language_code if author else "",
    )
    if message.forward_origin and not text:
        input.unreadable = FORWARDED
    elif not (text.strip() or edited):
        input.unreadable = NOT_TEXT
    if input.unreadable and message.media_group_id:
        # An album comes a picture at a time, and gets one answer.
        input.id = f"album {message.media_group_id}"
    inert = reading.quoted
    if not text.lstrip().startswith("/"):
        # Here `!` is no prefix, but for the later lines of a message that opens with a command.
        inert += [found.span() for found in re.finditer("!", text)]
    ours = {name.lower() for name in (me.username, *me.aliases)}
    return (
        input
        if hear(input, bool(private or to_us), lambda name: name.lower() in ours, inert)
        else None
    )
