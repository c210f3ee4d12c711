"""What is to be done next: because a handler returns it, or because someone picks it in a menu.

Menus and cards store these, so they name creatures by their keys.
"""

from collections.abc import Iterable
from enum import IntEnum

from msgspec import Struct

from rules.actions import Action
from rules.creatures import Creature

Keys = tuple[str, ...]


class Open(Struct, frozen=True, omit_defaults=True, tag=True):
    """Show a page of a menu, about these creatures or these words."""

    page: str
    text: str = ""
    who: Keys = ()
    # One that the page is to complete.
    action: Action | None = None
    # Of a page with more picks than fit, the first to show.
    start: int = 0


class Suggest(Open, frozen=True):
    """Open the page beneath the reply, if the command came alone."""


class Run(Struct, frozen=True, omit_defaults=True, tag=True):
    """Obey a command. Its `text` follows the creatures, if it is about any."""

    command: str
    text: str = ""
    who: Keys = ()
    # What comes before the creatures, as in `/luck give Mira`.
    lead: str = ""
    then: Open | None = None
    # Those that are part of it, as the lines after a /ready are.
    along: tuple["Run", ...] = ()


class Do(Struct, frozen=True, tag=True):
    """Have these creatures take an action."""

    action: Action
    who: Keys


class Close(Struct, frozen=True, tag=True):
    """Take the menu away."""


Intent = Open | Run | Do | Close


class Redraw(IntEnum):
    """What becomes of the card even if the fight waits for the same thing. The highest counts."""

    IN_PLACE = 0
    # As a new message, at the foot of the chat.
    REPOST = 1
    # As if the wait had just begun: with a ping and new buttons.
    NEW_WAIT = 2


Then = Open | Redraw | None


def keys(creatures: Iterable[Creature]) -> Keys:
    return tuple([creature.key for creature in creatures])
