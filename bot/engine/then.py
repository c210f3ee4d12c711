"""What a handler may return, for the engine to do once the whole input is played."""

from enum import IntEnum
from typing import NamedTuple


class Open(NamedTuple):
    """Show a menu: a page's name, and then its subject if it has one."""

    page: str


class Suggest(Open):
    """Open the page beneath the reply, if the command came alone."""


class Redraw(IntEnum):
    """What becomes of the card even if the fight waits for the same thing. The highest counts."""

    IN_PLACE = 0
    # As a new message, at the foot of the chat.
    REPOST = 1
    # As if the wait had just begun: with a ping and new buttons.
    NEW_WAIT = 2


Then = Open | Redraw | None
