"""Telegram's HTML, read as strictly as Telegram reads it."""

import re
from html import unescape

_TAG = re.compile(r"<(/?)([a-z-]+)((?: [a-z]+(?:=\"[^\"<>]*\")?)*)>")
_ENTITIES = {
    "b": "bold",
    "i": "italic",
    "code": "code",
    "a": "text_link",
    "tg-time": "date_time",
    "blockquote": "blockquote",
}
_LABEL = r"(?:[^\s\x00-\xbf\u2000-\u206f]|[\w~-])+"
# What Telegram makes live by itself. It knows the top-level domains; here any word may be one.
_FOUND = {
    "mention": r"(?<!\w)@[A-Za-z0-9_]{4,32}",
    "bot_command": r"(?<![\w/<>])/[A-Za-z0-9_]+",
    "hashtag": r"(?<!\w)#\d*[^\W\d]\w*",
    "url": rf"(?<![\w~-])(?:{_LABEL}\.)+[^\W\d_]{{2,}}|\b\d{{1,3}}(?:\.\d{{1,3}}){{3}}\b|(?:tg|ton)://\w+",
}
LIVE = tuple(_FOUND)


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
            found = dict(re.findall(r' (\w+)(?:="([^"]*)")?', attributes))
            _check(name, found, [outer for outer, _, _ in open_tags])
            open_tags.append((name, len(text), found))
        elif not open_tags or open_tags[-1][0] != name:
            raise ValueError(f"unexpected end tag {name}")
        else:
            _, start, found = open_tags.pop()
            kind = "expandable_blockquote" if "expandable" in found else _ENTITIES[name]
            entities.append((kind, start, len(text), found))
    if open_tags:
        raise ValueError("an unclosed tag")
    # Telegram finds these by itself, wherever no code or link covers them.
    covered = [(start, end) for kind, start, end, _ in entities if kind in ("code", "text_link")]
    for kind, pattern in _FOUND.items():
        for found in re.finditer(pattern, text):
            if not any(start < found.end() and found.start() < end for start, end in covered):
                entities.append((kind, *found.span(), {}))
    entities.sort(key=lambda entity: entity[1])
    return text, [(kind, text[start:end], found) for kind, start, end, found in entities]


def _check(name, attributes, within):
    if name == "blockquote" and name in within:
        raise ValueError("a quote inside a quote")
    if "code" in within:
        raise ValueError("a tag inside code")
    if name == "tg-time":
        if not attributes.get("unix", "").isdecimal():
            raise ValueError("a time with no moment")
        if not re.fullmatch(r"r|w?[dD]?[tT]?", attributes.get("format", "")):
            raise ValueError("invalid date format")
