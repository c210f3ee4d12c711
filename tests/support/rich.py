"""Rich messages, as Telegram reports them: `group.say("ann", **rich("I strike.", "/done"))`."""

from itertools import chain

CHARACTERS = 32_768


def rich(*blocks):
    """Each line of a string is a paragraph."""
    return {"rich_message": {"blocks": _blocks(blocks)}}


def of(kind, text, **more):
    """A block or a stretch of words that has only text: a heading, code, bold."""
    return {"type": kind, "text": text, **more}


def paragraph(*words):
    return of("paragraph", list(words))


def quote(*blocks):
    return {"type": "blockquote", "blocks": _blocks(blocks)}


def numbered(*items):
    items = [{"label": f"{n}.", "blocks": _blocks([item])} for n, item in enumerate(items, 1)]
    return {"type": "list", "items": items}


def table(*rows):
    cells = [[{"text": text, "align": "left", "valign": "top"} for text in row] for row in rows]
    return {"type": "table", "cells": cells}


def opening(message):
    """Its first words, by which privacy mode is taken to go."""
    words = next(iter(message["blocks"]), {}).get("text")
    while isinstance(words, list | dict) and words:
        words = words[0] if isinstance(words, list) else words.get("text")
    return words if isinstance(words, str) else ""


def _blocks(blocks):
    return list(
        chain.from_iterable(
            [of("paragraph", line) for line in block.split("\n")]
            if isinstance(block, str)
            else [block]
            for block in blocks
        )
    )
