"""Neutral text as Telegram's HTML."""

import re
from html import escape
from itertools import groupby
from operator import attrgetter

from msgspec.structs import astuple

from bot.chat import Kind, Post, native
from bot.text.spans import Span, Style, Text, clip, plain, size, unmentioned

# Past 100 entities the rest are dropped without a word, and Telegram adds some of its own.
ENTITIES = 80

_WORDS = (Style.PLAIN, Style.BOLD)
_TIMES = {Style.TIME: "wdt", Style.AGO: "r"}
_LONGEST = 4096
PLACEHOLDER = 64
# The mark by which Telegram would make a link, a ping or a command of what was only meant as text.
_LIVE = re.compile(
    r"""(?=[.:@#$/]) (?:
        (?<=[^\s.]) \. (?=[^\W\d_][^\s\x00-\x40] | \d{1,3}\.\d{1,3}\.\d)
      | : (?=//)
      | @ (?=\w)
      | \# (?=\d{0,256}[^\W\d])
      | \$ (?=[A-Z])
      | (?<![A-Za-z0-9_/<>]) / (?=\w)
    )""",
    re.VERBOSE,
)
_WORD = re.compile(r"([^\s,;()“”]+)")
_LOOKALIKES = dict(zip(".:@#$/", "․꞉＠＃＄∕", strict=True))


def message(post: Post, private_chat: str, times: bool = True) -> str:
    # Any mention in a new message notifies, and a card that is only posted again must not.
    is_quiet = post.kind is Kind.CARD and not post.pings
    return html(unmentioned(post.text) if is_quiet else post.text, private_chat, times)


def html(text: Text, private_chat: str, times: bool = True) -> str:
    # Mentions and commands come first in the count: the rest is only for looks.
    room = ENTITIES - sum(span.style not in _WORDS for span in text)
    length = size(text)
    crowded = 2 * length > _LONGEST and length + len(_LIVE.findall(plain(text))) > _LONGEST
    parts, folding = [], False
    for style, words, ref in map(astuple, _merged(text)):
        if style is Style.COMMAND:
            parts.append(f"/{words}")
        elif style is Style.EXAMPLE:
            parts.append(f"<code>/{escape(words, quote=False)}</code>")
        elif style is Style.MENTION:
            parts.append(f'<a href="tg://user?id={native(ref)}">{_inert(words, crowded)}</a>')
        elif style is Style.PRIVATE_CHAT:
            parts.append(f'<a href="{private_chat}">{words}</a>')
        elif style in _TIMES and times:
            parts.append(f'<tg-time unix="{ref}" format="{_TIMES[style]}">{words}</tg-time>')
        elif style is Style.FOLD:
            # A long text may have been split in the middle of a fold.
            if folding != (ref == "open"):
                folding = not folding
                parts.append("<blockquote expandable>" if folding else "</blockquote>")
        else:
            for piece, is_live in _pieces(words):
                tag = "code" if is_live else "b" if style is Style.BOLD else ""
                if tag and piece and room > 0:
                    room -= 1
                    parts.append(f"<{tag}>{escape(piece, quote=False)}</{tag}>")
                else:
                    parts.append(_inert(piece, crowded) if is_live else escape(piece, quote=False))
    return "".join(parts) + "</blockquote>" * folding


def keyboard(post: Post) -> dict[str, object]:
    def key(label: str, data: str) -> dict[str, str]:
        style = {"style": post.styles[data]} if data in post.styles else {}
        return {"text": label, "callback_data": data, **style}

    if post.asks and not post.buttons:
        # Opens the reply box for the one who is mentioned, and for no one else.
        example = clip(post.asks, PLACEHOLDER // 2)
        return {"force_reply": True, "selective": not post.to, "input_field_placeholder": example}
    return {"inline_keyboard": [[key(*button) for button in row] for row in post.buttons]}


def _merged(text: Text) -> Text:
    merged: Text = []
    for style, group in groupby(text, attrgetter("style")):
        run = list(group)
        merged += [Span(style, "".join([span.text for span in run]))] if style in _WORDS else run
    return merged


def _pieces(words: str) -> list[tuple[str, bool]]:
    """Each word that would be live, and the stretches between them."""
    if not _LIVE.search(words):
        return [(words, False)]
    runs = groupby(_WORD.split(words), lambda word: bool(_LIVE.search(word)))
    return [("".join(run), is_live) for is_live, run in runs]


def _inert(words: str, crowded: bool) -> str:
    """Where no entity can shield it, an invisible joiner does; with no room, a mark's double."""
    broken = _LIVE.sub(lambda mark: _LOOKALIKES[mark[0]] if crowded else f"{mark[0]}\u2060", words)
    return escape(broken, quote=False)
