"""Neutral text as Telegram's HTML."""

import re
from html import escape
from itertools import groupby
from operator import itemgetter

from bot.chat import Post, native
from bot.chat.text import Style, Text

# Past 100 entities the rest are dropped without a word, and Telegram adds some of its own.
ENTITIES = 80

_WORDS = (Style.PLAIN, Style.BOLD)
# What Telegram would turn into a ping or a command, though a user only meant it as text.
_LIVE = re.compile(r"((?<!\w)@\w+|(?<![\w/<>])/[A-Za-z]\w*(?:@\w+)?)", re.ASCII)


def message(post: Post, private_chat: str, times: bool = True) -> str:
    return html(post.with_hint, private_chat, times)


def html(text: Text, private_chat: str, times: bool = True) -> str:
    # Mentions and commands come first in the count: the rest is only for looks.
    room = ENTITIES - sum(span.style not in _WORDS for span in text)
    parts = []
    for style, words, ref in _merged(text):
        if style is Style.COMMAND:
            parts.append(f"/{words}")
        elif style is Style.EXAMPLE:
            parts.append(f"<code>/{escape(words, quote=False)}</code>")
        elif style is Style.MENTION:
            parts.append(f'<a href="tg://user?id={native(ref)}">{_inert(words)}</a>')
        elif style is Style.PRIVATE_CHAT:
            parts.append(f'<a href="{private_chat}">{words}</a>')
        elif style is Style.TIME and times:
            parts.append(f'<tg-time unix="{ref}" format="wdt">{words}</tg-time>')
        else:
            pieces = _LIVE.split(words) if "@" in words or "/" in words else (words,)
            for place, piece in enumerate(pieces):
                tag = "code" if place % 2 else "b" if style is Style.BOLD else ""
                if tag and piece and room > 0:
                    room -= 1
                    parts.append(f"<{tag}>{escape(piece, quote=False)}</{tag}>")
                else:
                    parts.append(_inert(piece) if place % 2 else escape(piece, quote=False))
    return "".join(parts)


def keyboard(post: Post) -> dict[str, object]:
    rows = [[{"text": label, "callback_data": data} for label, data in row] for row in post.buttons]
    return {"inline_keyboard": rows}


def _merged(text: Text) -> list[tuple[Style, str, str]]:
    merged: list[tuple[Style, str, str]] = []
    for style, group in groupby(text, itemgetter(0)):
        run = list(group)
        merged += [(style, "".join(map(itemgetter(1), run)), "")] if style in _WORDS else run
    return merged


def _inert(words: str) -> str:
    """Where no entity can shield it, an invisible joiner keeps `@name` from pinging."""
    return escape(_LIVE.sub(lambda live: f"{live[0][0]}\u2060{live[0][1:]}", words), quote=False)
