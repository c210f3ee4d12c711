"""The Bot API server's chats: what is in them, and what a bot may do there."""

import time
from collections import defaultdict
from dataclasses import dataclass, field
from io import BytesIO
from itertools import count

from aiogram import types
from PIL import Image

from tests.support import markup

ME = {"id": 4242, "is_bot": True, "first_name": "whosup", "username": "whosup_bot"}
# Some of those that Telegram allows. ✅, ❌ and 🎲 are not among them.
REACTIONS = set("👍👎❤🔥👏🤔🎉🙏👌💯⚡🏆👀🤝✍🫡🆒")
TAP_SECONDS = 150


class Refuse(Exception):
    def __init__(self, status, description, **parameters):
        self.status, self.description, self.parameters = status, description, parameters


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
    reply_to: int | None = None
    # The channel post in whose comments it landed.
    beneath: int | None = None
    force_reply: dict | None = None
    # By label.
    styles: dict = field(default_factory=dict)
    date: int = 1
    photo: bytes | None = None

    def as_json(self):
        kind = "supergroup" if self.chat < 0 else "private"
        topic = {"message_thread_id": self.thread, "is_topic_message": True} if self.thread else {}
        topic = {"message_thread_id": self.beneath} if self.beneath else topic
        chat = {"id": self.chat, "type": kind}
        message = {"message_id": self.id, "date": self.date, "chat": chat, "from": ME}
        rows = [[{"text": label, "callback_data": data}] for label, data in self.buttons]
        keyboard = {"reply_markup": {"inline_keyboard": rows}} if rows else {}
        size = {"file_id": f"photo{self.id}", "file_unique_id": "p", "width": 90, "height": 90}
        body = {"photo": [size], "caption": self.text} if self.photo else {"text": self.text}
        return message | body | topic | keyboard


class Chats:
    def __init__(self):
        self.violations = []
        self.ids = count(1)
        # A supergroup numbers its own messages. Here no two chats' numbers meet.
        self._numbers = defaultdict(lambda: count(100_000 * len(self._numbers) + 1))
        # The bot's own messages; and everyone else's, as they were reported.
        self.messages, self.posts = defaultdict(dict), defaultdict(dict)
        self.admins, self.pinned = defaultdict(set), defaultdict(set)
        # Chats; and for `closed`, pairs of a chat and a topic.
        self.muted, self.closed, self.no_reactions = set(), set(), set()
        self.another_bot_spoke_last, self.no_photos = set(), set()
        # Chats that have Topics, and those that have had them.
        self.forums, self.topics_off = set(), set()
        # The bot's further usernames.
        self.aliases = []
        # By chat and user, for all but plain members; and by chat, what `getChat` adds.
        self.standings, self.about = {}, defaultdict(dict)
        # Chats that tell only an admin who is in them.
        self.hides_members = set()
        # Where the bot, even as an admin, lacks can_delete_messages.
        self.no_deleting = set()
        # By the tap's id.
        self.tapped_at, self.toasts, self.alerts = {}, {}, set()
        # By the message's id.
        self.reactions = {}
        self.skew = 0

    def now(self):
        return time.time() + self.skew

    def next_message_id(self, chat):
        return next(self._numbers[chat])

    def switch_topics_off(self, chat):
        self.forums.remove(chat)
        self.topics_off.add(chat)
        for message in self.messages[chat].values():
            message.thread = None

    def _require(self, holds, what):
        if not holds:
            self.violations.append(what)
            raise Refuse(400, f"Bad Request: {what}")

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
        styles = {button.get("style") for row in rows for button in row}
        self._require(styles <= {None, "primary", "success", "danger"}, "invalid button style")
        return text, entities, buttons

    def _post(self, params, *content):
        chat, thread = int(params["chat_id"]), int(params.get("message_thread_id", 0)) or None
        thread = None if chat in self.topics_off else thread
        self._require(thread != 1, "message thread not found")
        if chat in self.muted:
            raise Refuse(400, "Bad Request: not enough rights to send text messages to the chat")
        if (chat, thread) in self.closed:
            raise Refuse(400, "Bad Request: TOPIC_CLOSED")
        message = Message(self.next_message_id(chat), chat, thread, *content, date=int(self.now()))
        for kind, words, found in message.entities:
            if kind == "mention" or found.get("href", "").startswith("tg://user?id="):
                message.pinged.append(int(found["href"][13:]) if found else words)
        self._require(len(message.pinged) <= 5, "only five mentions notify")
        self._reply(message, params.get("reply_parameters"))
        self._dress(message, params.get("reply_markup", {}))
        self.messages[chat][message.id] = message
        self.another_bot_spoke_last.discard(chat)
        return message

    def _reply(self, message, to):
        if not to:
            return
        id = to["message_id"]
        own, post = self.messages[message.chat].get(id), self.posts[message.chat].get(id)
        if not (own or post):
            if not to.get("allow_sending_without_reply"):
                raise Refuse(400, "Bad Request: message to be replied not found")
            return
        message.reply_to = id
        root = own.beneath if own else post.get("message_thread_id", id)
        if self.posts[message.chat].get(root, {}).get("is_automatic_forward"):
            message.beneath = root

    def _dress(self, message, keyboard):
        buttons = [button for row in keyboard.get("inline_keyboard", []) for button in row]
        message.styles = {b["text"]: b["style"] for b in buttons if "style" in b}
        if keyboard.get("force_reply"):
            hint = keyboard.get("input_field_placeholder", " ")
            self._require(0 < len(hint) <= 64, "a placeholder has 1 to 64 characters")
            aimed = message.pinged or message.reply_to or message.chat > 0
            self._require(aimed or not keyboard.get("selective"), "a question aimed at no one")
            message.force_reply = keyboard

    def _find(self, params, missing):
        message = self.messages[int(params["chat_id"])].get(int(params["message_id"]))
        if message is None:
            raise Refuse(400, f"Bad Request: {missing}")
        return message

    def sendMessage(self, params):
        return self._post(params, *self._content(params)).as_json()

    def sendDocument(self, params):
        message = self._post(params, *self._content(params, "caption", 1024))
        message.file = params["document"].file.read()
        return message.as_json()

    def _photo(self, params, upload):
        if int(params["chat_id"]) in self.no_photos | self.muted:
            raise Refuse(400, "Bad Request: not enough rights to send photos to the chat")
        photo = upload.file.read()
        self._require(len(photo) <= 10 * 2**20, "file is too big for a photo")
        try:
            image = Image.open(BytesIO(photo))
            image.load()
        except OSError:
            self._require(False, "IMAGE_PROCESS_FAILED")
        short, long = sorted(image.size)
        self._require(short + long <= 10_000 and long <= 20 * short, "PHOTO_INVALID_DIMENSIONS")
        return photo

    def _caption(self, params):
        return self._content(params, "caption", 1024) if params.get("caption") else ("", [], [])

    def sendPhoto(self, params):
        photo = self._photo(params, params["photo"])
        message = self._post(params, *self._caption(params))
        message.photo = photo
        return message.as_json()

    def editMessageMedia(self, params):
        message, media = self._find(params, "message to edit not found"), params["media"]
        name = media["media"].removeprefix("attach://")
        self._require(media["type"] == "photo" and name in params, "media not found")
        message.photo = self._photo(params, params[name])
        message.text, message.entities, message.buttons = self._caption(media)
        return message.as_json()

    def editMessageText(self, params):
        message, content = self._find(params, "message to edit not found"), self._content(params)
        self._require(not message.photo, "there is no text in the message to edit")
        keyboard = params.get("reply_markup", {})
        self._require(keyboard.keys() <= {"inline_keyboard"}, "inline keyboard expected")
        if message.force_reply:
            raise Refuse(400, "Bad Request: message can't be edited")
        if message.chat in self.muted:
            raise Refuse(400, "Bad Request: not enough rights to send text messages to the chat")
        before = message.text, message.entities, message.buttons, message.styles
        message.text, message.entities, message.buttons = content
        self._dress(message, keyboard)
        if before == (*content, message.styles):
            raise Refuse(400, "Bad Request: message is not modified")
        return message.as_json()

    def deleteMessage(self, params):
        chat, id = int(params["chat_id"]), int(params["message_id"])
        if id in self.posts[chat]:
            has_the_right = ME["id"] in self.admins[chat] and chat not in self.no_deleting
            may, date = chat > 0 or has_the_right, self.posts[chat][id]["date"]
        else:
            may, date = True, self._find(params, "message to delete not found").date
        if not may or self.now() - date > 48 * 3600:
            raise Refuse(400, "Bad Request: message can't be deleted")
        self.posts[chat].pop(id, None)
        self.messages[chat].pop(id, None)
        return True

    def setMessageReaction(self, params):
        chat, id = int(params["chat_id"]), int(params["message_id"])
        emoji = [reaction["emoji"] for reaction in params.get("reaction", [])]
        self._require(len(emoji) <= 1 and set(emoji) <= REACTIONS, "REACTION_INVALID")
        if id not in self.posts[chat]:
            self._find(params, "message to react not found")
        if chat in self.no_reactions:
            raise Refuse(400, "Bad Request: REACTION_INVALID")
        self.reactions[id] = "".join(emoji)
        return True

    def answerCallbackQuery(self, params):
        id = params["callback_query_id"]
        self._require(markup.units(params.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        if id in self.toasts or self.now() - self.tapped_at.get(id, self.now()) > TAP_SECONDS:
            raise Refuse(400, "Bad Request: query is too old and response timeout expired")
        self.toasts[id] = params.get("text", "")
        if params.get("show_alert") == "true":
            self.alerts.add(id)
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

    def getChat(self, params):
        chat = int(params["chat_id"])
        gifts = dict.fromkeys(types.AcceptedGiftTypes.model_fields, False)
        looks = {"accent_color_id": 0, "max_reaction_count": 11, "accepted_gift_types": gifts}
        looks |= {"is_forum": True} if chat in self.forums else {}
        if chat == ME["id"]:
            looks |= {"type": "private", "active_usernames": [ME["username"], *self.aliases]}
        return {"id": chat, "type": "supergroup"} | looks | self.about[chat]

    def getChatMember(self, params):
        chat = int(params["chat_id"])
        if chat in self.hides_members and ME["id"] not in self.admins[chat]:
            raise Refuse(400, "Bad Request: CHAT_ADMIN_REQUIRED")
        if standing := self.standings.get((chat, int(params["user_id"]))):
            return standing
        user = {"id": int(params["user_id"]), "is_bot": False, "first_name": "someone"}
        if user["id"] in self.admins[int(params["chat_id"])]:
            return {"status": "creator", "user": user, "is_anonymous": False}
        return {"status": "member", "user": user}
