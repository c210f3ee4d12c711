"""Neutral text as a Matrix event."""

import json
import re
from html import escape

from bot.chat import Kind, Post, native, thread_of
from bot.engine.page import DIGITS
from bot.platforms.matrix.api import Json
from bot.platforms.matrix.messages import CARD, MENU
from bot.text.language import speaking
from bot.text.spans import Span, Style, Text, command, join, mention, phrase, plain, say

# An event is at most 65,536 bytes, and encryption adds a third.
BYTES = 45_000
# Each is an event, and a homeserver allows few.
SEEDS = 3
# The characters that a phone shows on a line.
LEGEND = 36

# The dot or colon that could make an address of some words. Not that of 1.5 or 12:30.
_LINKING = re.compile(r"(?<=[^\W\d])[.:](?=\S)|(?<=\S)[.:](?=[^\W\d]|//)")
# No line breaks within “✓ Goblin 1–4”.
_BINDING = re.compile(r"(?<=[✓▶]) |(?<=\w) (?=\d+–\d|\(\d+/\d)|(?<=\d) (?=\w+\))")
_RANGE = re.compile(r"(?<=\d)–(?=\d)")
_KEYCAP = re.compile("(\\d)\ufe0f\u20e3")


def message(table: str, post: Post, me: str) -> Json:
    content = _wording(table, post, me)
    if relation := relation_of(table, post):
        content["m.relates_to"] = relation
    return _within_size(content)


def edit(table: str, event_id: str, post: Post, me: str) -> Json:
    # Mentions at the top level would ping again.
    new = _wording(table, post, me)
    return _within_size(
        {
            "msgtype": new["msgtype"],
            "body": "* " + new["body"][:1000],
            "m.mentions": {},
            "m.new_content": new,
            "m.relates_to": {"rel_type": "m.replace", "event_id": event_id},
        }
    )


def reaction(event_id: str, emoji: str) -> Json:
    return {"m.relates_to": {"rel_type": "m.annotation", "event_id": event_id, "key": emoji}}


def seeds(post: Post) -> list[str]:
    """The reactions to put under a post: only those for the very next move."""
    if post.menu:
        # All of its numbers or none: a longer menu is answered by sending one.
        numbers = [entry.emoji for entry in post.reactions if entry.typed.isdecimal()]
        return numbers if len(numbers) <= SEEDS else []
    seeded = [entry.emoji for entry in post.reactions if entry.seeded and entry.emoji]
    digits = [emoji for emoji in seeded if emoji in DIGITS]
    others = sorted((emoji for emoji in seeded if emoji not in DIGITS), key=lambda e: e != "✅")
    if "✅" in plain(post.text):
        # It says to post and be done, so there is nothing to claim or pick first.
        return [emoji for emoji in others if emoji != "✋"][:SEEDS]
    if digits:
        # ✅ follows once a turn is picked, and room is kept for it.
        fitting = digits if len(seeded) <= SEEDS else []
        return [emoji for emoji in others if emoji != "✅"] + fitting
    return others[:SEEDS]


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
    # A menu names whom it is for, and need not quote the number that led to it.
    return relation if post.reply_to and not post.menu else {}


def _wording(table: str, post: Post, me: str) -> Json:
    with speaking(post.language):
        content = _in_words(post, me)
    if post.kind is Kind.CARD:
        content[CARD] = {"stamp": post.stamp, "slot": post.slot}
    if post.menu:
        content[MENU] = {"key": post.menu} | ({} if post.to else {"table": table})
    return content


def _in_words(post: Post, me: str) -> Json:
    below = _choices(post) if post.menu else _legend(post)
    text = [shown for span in join([post.text, *below]) for shown in _shown(span, me)]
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
    unlinked = span.saying(_LINKING.sub("\u2060\\g<0>", span.text))
    if span.style is Style.PRIVATE_CHAT:
        return say("{} ({})", unlinked, mention(f"matrix:{me}", me))
    return [unlinked]


def _legend(card: Post) -> list[Text]:
    """One line: the reactions that are there, the numbers to reply with, and what to type."""
    there, words = seeds(card), plain(card.text)
    if all(r.emoji in there and r.emoji in words for r in card.reactions):
        # The card has said what each is for.
        return []
    named = [r for r in card.reactions if r.emoji in there or r.emoji in DIGITS]
    named.sort(key=lambda r: (r.emoji not in there, r.emoji != "✅"))
    parts = [
        say("{} {}", r.emoji if r.emoji in there else f"{r.emoji[0]}.", r.label) for r in named
    ]
    if any(r.emoji not in there for r in named):
        parts.append(say("reply with a number"))
    typed = [r.typed for r in card.reactions if r not in named]
    room = LEGEND - sum(len(plain(part)) + 3 for part in parts)
    # The first is the most needed, and the last opens the menu that has the rest.
    while len(typed) > 2 and sum(len(name) + 2 for name in typed) > room:
        del typed[-2]
    if typed:
        parts.append(join([[command(name)] for name in typed], " "))
    return [join(parts, " · ")] if parts else []


def _choices(menu: Post) -> list[Text]:
    """A menu's entries, and how to answer it."""
    words = plain(menu.text)
    gap: list[Text] = [[]] if "\n" in words else []
    if any(entry.typed.isdecimal() for entry in menu.reactions):
        there = seeds(menu)
        how = say("React, or send a number.") if there else say("Send a number.")
        entries = [
            say("{} {}", r.emoji if r.emoji in there else f"{place}.", r.label)
            for place, r in enumerate(menu.reactions, 1)
        ]
        return [*gap, *entries, say("Send a number, or reply in words.") if menu.asks else how]
    if menu.buttons:
        # They held amounts, which are not listed: here a digit is the amount itself.
        how = say("Send the number.")
    elif menu.asks in words or menu.asks == phrase("Your answer"):
        how = say("Reply to this message.")
    else:
        how = say("Reply to this, as in {example}", example=menu.asks)
    if others := ", ".join(entry.typed for entry in menu.reactions):
        how = join([how, say("Or reply: {words}", words=others)], " ")
    return [*gap, how]


def _html(span: Span) -> str:
    words = escape(span.text, quote=False).replace("\n", "<br>").replace("  ", " &nbsp;")
    # Some clients draw a keycap over the words that follow it.
    words = _KEYCAP.sub(r"\1.", words)
    words = _RANGE.sub("&#x2060;–&#x2060;", _BINDING.sub("&nbsp;", words))
    if span.style is Style.FOLD:
        # The break is for clients that cannot fold, and run it all together.
        summary = escape(phrase("Details")) + "<br>"
        return f"<details><summary>{summary}</summary>" if span.ref == "open" else "</details>"
    if span.style is Style.BOLD:
        # Some clients ignore <b>.
        return f"<strong>{words}</strong>"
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
