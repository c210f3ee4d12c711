"""Telling commands from chatter."""

import re
from collections.abc import Container
from typing import NamedTuple

_COMMAND = re.compile(
    r"[\s\u200b\u200e\u200f\ufeff]*[/!]\u2060?([a-z]+)(?:@\w+)?(?![\w/@-])[.!,]*", re.I
)


class Order(NamedTuple):
    name: str
    # All that follows the name, later lines included.
    text: str


def name_of(text: str) -> str | None:
    found = _COMMAND.match(text)
    return found[1].lower() if found else None


def orders(text: str, known: Container[str]) -> list[Order]:
    """The commands in a message. A later line begins another only if we know its name."""
    found: list[tuple[str, list[str]]] = []
    for line in text.strip().splitlines():
        command = _COMMAND.match(line)
        if command and (not found or command[1].lower() in known):
            found.append((command[1].lower(), [line[command.end() :]]))
        elif found:
            found[-1][1].append(line)
    return [Order(name, "\n".join(lines).strip(" \t\xa0")) for name, lines in found]
