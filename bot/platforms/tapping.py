"""Which button a line such as `gm: tap Kill` means."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat import Button
from bot.engine.cards import choices, waiting
from bot.engine.state import Menu, Table
from bot.engine.then import Run
from bot.engine.timers import clocks
from bot.text import phrases
from bot.text.spans import Refusal, clip, phrase
from bot.text.tokens import fold


class Keyboard(NamedTuple):
    buttons: list[Button]
    private: str = ""


def on_the_card(table: Table, tucked_too: bool = False) -> list[list[Button]]:
    if not table.card:
        return []
    rows = choices.offered(waiting.public(table, clocks.awaited(table)))
    if tucked_too:
        rows = [[replace(choice, tucked=False) for choice in row] for row in rows]
    return choices.controls(rows, table.stamp, []).buttons


def within_reach(table: Table, user: str, in_private: bool) -> list[Keyboard]:
    """In the order in which they are searched: the speaker's menus, the card, and the rest."""
    own = [menu for menu in reversed(table.menus) if menu.user == user]
    own.sort(key=lambda menu: bool(menu.private) != in_private)
    first = [menu for menu in own if in_private or not menu.lasting]
    others = [menu for menu in table.menus if menu.user != user and not menu.private]
    card = Keyboard([button for row in on_the_card(table, tucked_too=True) for button in row])
    return [*map(_keyboard, first), card, *map(_keyboard, own + others)]


def find(wanted: str, keyboards: list[Keyboard]) -> tuple[str, str]:
    """The button's data, and the private chat that it is in, if any."""
    typed = fold(wanted)
    for buttons, private in keyboards:
        for fits in (
            lambda b: typed in (fold(b.label), fold(b.label).partition(" ")[2], b.data),
            lambda b: re.search(rf"(?<!\w){re.escape(typed)}(?!\w)", fold(b.label)),
            lambda b: typed in fold(b.label),
            lambda b: typed == b.data.partition(":")[2].partition(" ")[0] and not typed.isdigit(),
        ):
            if found := [button for button in buttons if fits(button)]:
                # The buttons for turns come first, and a name means the turn.
                if len(found) > 1 and sum(":go " in button.data for button in found) != 1:
                    labels = phrases.either([button.label for button in found])
                    raise Refusal("“{typed}” could be {labels}.", typed=wanted, labels=labels)
                return found[0].data, private
    if ":" in wanted:
        return wanted, ""
    nearest = next((buttons for buttons, _ in keyboards if buttons), [])
    raise Refusal(
        "There is no button “{typed}”. The nearest are: {labels}.",
        typed=clip(wanted, 50),
        labels=phrases.listing([button.label for button in nearest], most=20) or phrase("none"),
    )


def moved(wanted: str, table: Table, user: str) -> str:
    """The data of a menu's button, given the data that it had when it was on the card."""
    stamp, _, command = wanted.partition(":")
    name, _, text = command.partition(" ")
    run = Run(name, text)
    for menu in table.menus if stamp == str(table.stamp) else ():
        if menu.user == user and not menu.private and run in menu.intents:
            return f"{menu.key}:{menu.intents.index(run)}"
    return wanted


def _keyboard(menu: Menu) -> Keyboard:
    buttons = [Button(label, f"{menu.key}:{place}") for place, label in enumerate(menu.labels)]
    return Keyboard(buttons, menu.private)
