"""The parts of an update that we read, and the input that they make."""

import re

from msgspec import Struct, convert, field

from bot import commands
from bot.chat import ANY_MENU, Input, Person, Signal, native, thread_of

KINDS = ["message", "callback_query", "my_chat_member"]

# Shared by all anonymous admins, by all channels, and by Telegram itself.
_STAND_INS = (1087968824, 136817688, 777000)
_ADDRESSED = re.compile(r"[^/!]*/\w+(?:@(\w+))?")
_LINK = re.compile(r"/start t(-\d+)(?:_(\d+))?")


class User(Struct):
    id: int
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    username: str = ""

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
    reply_to_message: "Message | None" = None
    forward_origin: Anything | None = None
    forum_topic_created: Anything | None = None
    migrate_to_chat_id: int = 0
    migrate_from_chat_id: int = 0
    forum_topic_reopened: Anything | None = None

    @property
    def table(self) -> str:
        # A plain reply thread carries the id too, and is no table of its own.
        topic = f" {self.message_thread_id}" if self.is_topic_message else ""
        return f"telegram:{self.chat.id}{topic}"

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

    @property
    def is_in(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class Membership(Struct):
    chat: Chat
    sender: User = field(name="from")
    old_chat_member: Standing
    new_chat_member: Standing


class Update(Struct):
    """Edited messages are left out on purpose: they arrive again even for a reaction."""

    update_id: int
    message: Message | None = None
    callback_query: Tap | None = None
    my_chat_member: Membership | None = None

    @property
    def chat(self) -> int:
        about = self.message or self.my_chat_member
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
        has_toast=True,
    )


def from_membership(update_id: int, change: Membership) -> Input | None:
    is_in = change.new_chat_member.is_in
    if change.chat.type not in ("group", "supergroup") or is_in == change.old_chat_member.is_in:
        return None
    signal = Signal.ADDED if is_in else Signal.REMOVED
    return Input(f"member {update_id}", f"telegram:{change.chat.id}", signal=signal)


def from_message(update_id: int, message: Message, me: User) -> Input | None:
    text, author, quoted = message.text or message.caption, message.author, message.reply_to_message
    private = message.table if message.chat.type == "private" else ""
    if message.forward_origin or (author and author.is_bot) or (private and not author):
        return None
    if quoted and quoted.forum_topic_created:
        # Every message in a topic "replies" to the one that opened it.
        quoted = None
    if private and (link := _LINK.fullmatch(text)):
        text = f"/tables telegram:{link[1]} {link[2] or ''}"
    elif private and message.document and not text:
        text = "/help import"
    command = _ADDRESSED.match(text)
    if command and (command[1] or me.username).lower() != me.username.lower():
        return None
    to_us = bool(quoted and quoted.sender and quoted.sender.id == me.id)
    addressed = bool(private or to_us or (command and command[1]))
    is_a_command = bool(command) and commands.is_for_us(text, addressed)
    may_be_an_answer = bool(text.strip() and (private or to_us)) and not is_a_command
    if not is_a_command and not may_be_an_answer:
        return None
    units = text.encode("utf-16-le", errors="replace")
    document = message.document or (quoted.document if quoted else None)
    replied_to = quoted.author if quoted else None
    return Input(
        f"message {update_id} {message.message_id}",
        message.table,
        author.person() if author else None,
        units.decode("utf-16-le"),
        private=private,
        message=str(message.message_id),
        title=message.chat.title,
        mentions=tuple(
            (
                units[2 * e.offset : 2 * (e.offset + e.length)].decode("utf-16-le", "ignore"),
                e.user.person(),
            )
            for e in message.entities
            if e.user and not e.user.is_bot
        ),
        replied_to=replied_to.person() if replied_to and not replied_to.is_bot else None,
        attachment=f"{document.file_size} {document.file_id}" if document else "",
        replies_to=str(quoted.message_id) if may_be_an_answer and quoted else "",
        answers=ANY_MENU if may_be_an_answer and private else "",
        sees_numbers=False,
    )
