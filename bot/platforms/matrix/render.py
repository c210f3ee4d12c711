"""Neutral text as a Matrix event."""

import json
import re
from html import escape

from bot.chat import Kind, Post, Reaction, native, thread_of
from bot.chat.text import Span, Style, Text, command, join, mention, plain, say
from bot.platforms.matrix.api import Json
from bot.platforms.matrix.messages import CARD

# An event is at most 65,536 bytes, and encryption adds a third.
BYTES = 45_000

# The dot or colon that could make an address of some words. Not that of 1.5 or 12:30.
_LINKING = re.compile(r"(?<=[^\W\d])[.:](?=\S)|(?<=\S)[.:](?=[^\W\d]|//)")


def message(table: str, post: Post, me: str) -> Json:
    content = _wording(post, me)
    if post.kind is Kind.CARD:
        content[CARD] = {"stamp": post.stamp, "slot": post.slot}
    if relation := relation_of(table, post):
        content["m.relates_to"] = relation
    return _within_size(content)


def edit(event_id: str, post: Post, me: str) -> Json:
    # Mentions at the top level would ping again.
    new = _wording(post, me)
    return _within_size(
        {
            "msgtype": new["msgtype"],
            "body": "* " + new["body"][:1000],
            "m.mentions": {},
            "m.new_content": new,
            "m.relates_to": {"rel_type": "m.replace", "event_id": event_id},
        }
    )


def relation_of(table: str, post: Post) -> Json:
    # A command in a thread under one of our messages is answered there.
    asked, _, under = post.reply_to.partition(" ")
    thread = under or ("" if post.to else thread_of(table))
    relation: Json = {"m.in_reply_to": {"event_id": asked or thread}}
    if thread:
        return relation | {
            "rel_type": "m.thread",
            "event_id": thread,
            "is_falling_back": not post.reply_to,
        }
    return relation if post.reply_to else {}


def _wording(post: Post, me: str) -> Json:
    text = join([post.text, _legend(post.reactions)]) if post.reactions else post.text
    text = [shown for span in text for shown in _shown(span, me)]
    return {
        # By default everyone is notified of any m.text, and no one of a notice.
        "msgtype": "m.text" if post.pings else "m.notice",
        "body": plain(text, "!"),
        "format": "org.matrix.custom.html",
        "formatted_body": "".join(map(_html, text)),
        # Even when empty: without it, any name in the body highlights, and so does @room.
        "m.mentions": {"user_ids": [native(user) for user in post.pings]} if post.pings else {},
    }


def _shown(span: Span, me: str) -> Text:
    # Clients make a link of any address, even in code. An unseen joiner breaks it.
    unlinked = span._replace(text=_LINKING.sub("\u2060\\g<0>", span.text))
    if span.style is Style.PRIVATE_CHAT:
        return say("{} ({})", unlinked, mention(f"matrix:{me}", me))
    return [unlinked]


def _legend(reactions: list[Reaction]) -> Text:
    def entry(reaction: Reaction) -> Text:
        is_plain = reaction.label.casefold() in reaction.typed.casefold()
        label = "" if is_plain else f"\xa0{reaction.label}"
        return say("{}{}\xa0{}", reaction.emoji, label, command(reaction.typed))

    return join([say("React or type:"), *map(entry, reactions)])


def _html(span: Span) -> str:
    words = escape(span.text, quote=False).replace("\n", "<br>").replace("  ", " &nbsp;")
    if span.style is Style.BOLD:
        return f"<b>{words}</b>"
    if span.style in (Style.COMMAND, Style.EXAMPLE):
        # The joiner keeps a line from breaking after the mark.
        return f"<code>!&#x2060;{words}</code>"
    if span.style is Style.MENTION:
        return f'<a href="https://matrix.to/#/{escape(native(span.ref))}">{words}</a>'
    return words


def _within_size(content: Json) -> Json:
    if len(json.dumps(content)) > BYTES:
        wording = content.get("m.new_content", content)
        del wording["format"], wording["formatted_body"]
    return content
