"""Telegram's HTML, read as strictly as Telegram reads it."""

import re
from html import unescape

_TAG = re.compile(r"<(/?)([a-z-]+)((?: [a-z]+=\"[^\"<>]*\")*)>")
_ENTITIES = {"b": "bold", "i": "italic", "code": "code", "a": "text_link", "tg-time": "date_time"}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def parse(html):
    """The text, and its entities as (kind, text, attributes). Raises ValueError if it is bad."""
    text, entities, open_tags, at = "", [], [], 0
    for tag in [*_TAG.finditer(html), None]:
        between = html[at : tag.start() if tag else None]
        if re.search(r"[<>]|&(?!(?:lt|gt|amp|quot|#\d+);)", between):
            raise ValueError("a bare <, > or &")
        text += unescape(between)
        if tag is None:
            break
        at, (closing, name, attributes) = tag.end(), tag.groups()
        if name not in _ENTITIES:
            raise ValueError(f"unsupported start tag {name}")
        if not closing:
            open_tags.append((name, len(text), dict(re.findall(r' (\w+)="([^"]*)"', attributes))))
        elif not open_tags or open_tags[-1][0] != name:
            raise ValueError(f"unexpected end tag {name}")
        else:
            _, start, found = open_tags.pop()
            entities.append((_ENTITIES[name], start, len(text), found))
    if open_tags:
        raise ValueError("an unclosed tag")
    # Telegram finds these by itself, wherever no code or link covers them.
    covered = [(start, end) for kind, start, end, _ in entities if kind in ("code", "text_link")]
    for found in re.finditer(r"(?<![\w/<>])(?:@\w{4,}|/[a-zA-Z]\w*)", text, re.ASCII):
        if not any(start <= found.start() < end for start, end in covered):
            entities.append(("mention" if found[0][0] == "@" else "bot_command", *found.span(), {}))
    entities.sort(key=lambda entity: entity[1])
    return text, [(kind, text[start:end], found) for kind, start, end, found in entities]
