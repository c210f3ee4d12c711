"""The parts of an event that we read. Anyone can send anything, so each is checked for its type."""

import re
from html import unescape
from urllib.parse import unquote

from msgspec import Struct, field

# Marks our cards, so that a reaction can be traced to a stamp after any restart.
CARD = "whosup.card"

_FALLBACK = re.compile(r"\A(?:>[^\n]*\n)+\n?")
_QUOTE = re.compile(r"<mx-reply>.*</mx-reply>", re.S)
_PILL = re.compile(r"""<a [^<>]*?href=["']https://matrix\.to/#/([^"'?<>]+)[^<>]*>([^<>]*)</a>""")
# How Element X writes a mention in the plain body.
_LINK = re.compile(r"\[((?:\\.|[^\[\]\\\n]){1,300})\]\(https://matrix\.to/#/([^\s?()]+)[^\s()]*\)")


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


class Content(Struct):
    msgtype: str = ""
    body: str = ""
    formatted_body: str | None = None
    relation: Relation = field(default_factory=Relation, name="m.relates_to")
    card: CardMark | None = field(default=None, name=CARD)

    def table(self, room: str) -> str:
        in_a_thread = self.relation.rel_type == "m.thread"
        return f"matrix:{room} {self.relation.event_id}" if in_a_thread else f"matrix:{room}"

    @property
    def replies_to(self) -> str:
        reply = self.relation.in_reply_to
        return reply.event_id if reply and not self.relation.is_falling_back else ""

    @property
    def may_be_a_command(self) -> bool:
        return self.msgtype in ("m.text", "m.file") and self.relation.rel_type != "m.replace"

    @property
    def pills(self) -> list[tuple[str, str]]:
        """Each mention's user, and the words that stand for them."""
        found = _PILL.findall(_QUOTE.sub("", self.formatted_body or ""))
        written = [(unquote(link[2]), _label(link)) for link in _LINK.finditer(self.body)]
        return list(dict.fromkeys([(unquote(u), unescape(words)) for u, words in found] + written))

    def said(self, our_names: list[str]) -> tuple[str, bool]:
        """The text, less a quoted reply and a mention of us; and whether it had such a mention."""
        text = _FALLBACK.sub("", self.body) if self.relation.in_reply_to else self.body
        text, names = _LINK.sub(_label, text), "|".join(re.escape(n) for n in our_names if n)
        pill = re.match(rf"\s*@?(?:{names})[:,]?\s*(?=[!/])", text, re.I)
        return (text[pill.end() :], True) if pill else (text, False)


def _label(link: re.Match[str]) -> str:
    return re.sub(r"\\(\W|_)", r"\1", link[1])
