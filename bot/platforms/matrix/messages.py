"""The parts of an event that we read. Anyone can send anything, so each is checked for its type."""

import re
from contextlib import suppress
from html import unescape
from itertools import zip_longest
from typing import Any
from urllib.parse import unquote

from msgspec import Struct, ValidationError, convert, field

# Marks our cards, so that a reaction can be traced to a stamp after any restart.
CARD = "whosup.card"
MENU = "whosup.menu"

# The types of event in which a person says something.
SAID = ("m.room.message", "m.sticker", "m.poll.start", "org.matrix.msc3381.poll.start")
_MEDIA = ("m.image", "m.video", "m.audio", "m.file")

_FALLBACK = re.compile(r"\A(?:>[^\n]*\n)+\n?")
_TAG = re.compile(r"<(/?)(\w++)[^<>]*+>")
_QUOTING = ("blockquote", "code", "pre")
# How far the plain body may run ahead of the formatted one, in marks and addresses.
_SLACK = 400
_ANCHOR = re.compile(r"<a ([^<>]*+)>([^<>]*+)</a>")
_PILL = re.compile(r"""href=["']https://matrix\.to/#/([^"'?]+)""")
# How Element X writes a mention in the plain body.
_LINK = re.compile(
    r"(?<!\\)\[((?:\\.|[^\[\]\\\n]){1,300}+)\]\(https://matrix\.to/#/([^\s?()]++)[^\s()]*+\)"
)
_PILLS = 100


class Target(Struct):
    event_id: str = ""


class Relation(Struct):
    rel_type: str = ""
    event_id: str = ""
    key: str = ""
    is_falling_back: bool = False
    in_reply_to: Target | None = field(default=None, name="m.in_reply_to")


class Tombstone(Struct):
    replacement_room: str


class CardMark(Struct):
    stamp: int
    slot: str


class MenuMark(Struct):
    key: str
    # Left out in a private chat, which is told nothing of other rooms.
    table: str = ""


class Content(Struct):
    msgtype: str = ""
    body: str = ""
    formatted_body: str | None = None
    filename: str | None = None
    relation: Relation = field(default_factory=Relation, name="m.relates_to")
    card: CardMark | None = field(default=None, name=CARD)
    menu: MenuMark | None = field(default=None, name=MENU)
    new_content: "Content | None" = field(default=None, name="m.new_content")

    def table(self, room: str) -> str:
        in_a_thread = self.relation.rel_type == "m.thread"
        return f"matrix:{room} {self.relation.event_id}" if in_a_thread else f"matrix:{room}"

    @property
    def replies_to(self) -> str:
        reply = self.relation.in_reply_to
        return reply.event_id if reply and not self.relation.is_falling_back else ""

    @property
    def may_be_a_command(self) -> bool:
        # A notice is another bot's, and an answer to one could start a loop.
        return self.msgtype != "m.notice" and self.relation.rel_type != "m.replace"

    @property
    def has_words(self) -> bool:
        """Of its sender's own. With no other `filename`, a file's body is only its name."""
        is_a_caption = self.msgtype in _MEDIA and self.filename not in (None, "", self.body)
        return bool(self.body.strip()) and (is_a_caption or self.msgtype in ("m.text", "m.emote"))

    @property
    def _html(self) -> str:
        return (self.formatted_body or "").rpartition("</mx-reply>")[2]

    @property
    def pills(self) -> list[tuple[str, str]]:
        """Each mention's user, and the words that stand for them."""
        anchors = _ANCHOR.findall(self._html)
        found = [(to[1], unescape(words)) for tag, words in anchors if (to := _PILL.search(tag))]
        found += [(link[2], _label(link)) for link in _LINK.finditer(self.body)]
        return [(unquote(user), words) for user, words in dict.fromkeys(found)][:_PILLS]

    def said(self, our_names: list[str]) -> tuple[str, bool]:
        """The text, less a quoted reply and a mention of us; and whether it had such a mention."""
        text = _FALLBACK.sub("", self.body) if self.relation.in_reply_to else self.body
        text, names = _LINK.sub(_label, text), "|".join(re.escape(n) for n in our_names if n)
        pill = re.match(rf"\s*+@?(?:{names})(?:[:,]?\s*(?=[!/])|:\s+)", text, re.I)
        return (text[pill.end() :], True) if pill else (text, False)

    def quotes(self, text: str) -> list[tuple[int, int]]:
        """The stretches of the text that are set as a quote or as code, marked there or not."""
        html, found, depth, at = self._html, [], 0, 0
        if not any(f"<{tag}" in html for tag in _QUOTING):
            return []
        pieces = _TAG.split(html)
        for words, closing, tag in zip_longest(pieces[::3], pieces[1::3], pieces[2::3]):
            for line in filter(None, map(str.strip, unescape(words).splitlines())):
                if (start := text.find(line, at, at + len(line) + _SLACK)) >= 0:
                    at = start + len(line)
                    found += [(start, at)] if depth > 0 else []
            if tag in _QUOTING:
                depth += -1 if closing else 1
        return found


def read(content: dict[str, Any]) -> Content:
    """Of one that is malformed, only enough to answer it."""
    with suppress(ValidationError):
        return convert(content, Content)
    bare = Content("m.notice" if content.get("msgtype") == "m.notice" else "")
    with suppress(ValidationError):
        bare.relation = convert(content.get("m.relates_to"), Relation)
    return bare


def _label(link: re.Match[str]) -> str:
    return re.sub(r"\\(\W|_)", r"\1", link[1])
