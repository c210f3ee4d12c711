"""What a card offers. The features say what that is."""

from typing import NamedTuple

from bot.chat import Button, Reaction
from bot.engine.cards import hooks
from bot.engine.cards.choice import Rows
from bot.engine.page import DIGITS
from bot.engine.then import Run
from bot.views.public import Public
from fsm.chart import Phase


def offered(view: Public) -> Rows:
    rows = [row for find in hooks.CARD_ROWS for row in find(view) if row]
    if view.phase is Phase.SETUP:
        return rows
    return [*rows, [choice for find in hooks.CARD_CHOICES for choice in find(view)]]


class Controls(NamedTuple):
    """The choices of a card, in the forms that the platforms and a later tap need."""

    buttons: list[list[Button]]
    styles: dict[str, str]
    reactions: list[Reaction]
    # What each button does, and each `@emoji`.
    meanings: dict[str, Run]


def controls(rows: Rows, stamp: int, numbered: list[str]) -> Controls:
    """`numbered` says whom each digit stands for, and gains those who are new."""
    buttons, styles, reactions, meanings = found = Controls([], {}, [], {})
    for row in rows:
        keys = []
        for choice in row:
            command, intent = choice.command, choice.intent()
            data = f"{stamp}:{command}"
            emoji = _digit(choice.about, numbered) if choice.about else choice.emoji
            if choice.label:
                meanings[command] = intent
                keys += [] if choice.tucked else [Button(choice.label, data)]
                styles |= {data: choice.style} if choice.style else {}
            if emoji:
                meanings["@" + emoji.replace("\ufe0f", "")] = intent
            if emoji or choice.about:
                typed = choice.typed or choice.name
                reactions.append(Reaction(emoji, choice.legend, typed, choice.seeded))
        buttons += [keys] if keys else []
    return found


def _digit(about: str, numbered: list[str]) -> str:
    """It keeps its meaning as foes come and go, or pages turn."""
    if about not in numbered and len(numbered) < len(DIGITS):
        numbered.append(about)
    return DIGITS[numbered.index(about)] if about in numbered else ""
