"""A menu or a question, as the one whom it is for sees it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat import Button, Reaction
from bot.engine.then import Close, Intent, Open, Run
from bot.text.spans import Text, clip, phrase
from rules.actions import Action
from rules.creatures import Creature

A_PAGE = 24
LABEL = 40
DIGITS = [f"{digit}\ufe0f\u20e3" for digit in range(1, 10)]


class Pick(NamedTuple):
    label: str
    intent: Intent
    # Meant for this turn only, like a button on the card.
    timely: bool = False
    style: str = ""


class Subject(NamedTuple):
    """What a page is about so far: creatures that were picked, and words that were typed."""

    who: list[Creature]
    text: str = ""
    action: Action | None = None


@dataclass
class Page:
    # With none, the picks go beneath the reply that the command has just given.
    text: Text
    picks: list[Pick] = field(default_factory=list)
    width: int = 3
    # What a typed answer does, with the answer added to its text; and an example of one.
    blank: Open | Run | None = None
    example: str = ""
    # The typed answer is a number, so no digit may also stand for a pick.
    counts: bool = False
    back: Open | None = None
    # Worth reading afterwards, so it stays in the chat and its buttons go on working.
    lasting: bool = False


def rows(page: Page, opened: Open | None) -> list[list[Pick]]:
    """One screenful of the picks, and the ways out."""
    if not page.picks:
        return []
    start = opened.start if opened and opened.start < len(page.picks) else 0
    shown = [p._replace(label=clip(p.label, LABEL)) for p in page.picks[start : start + A_PAGE]]
    longest = max(len(pick.label) for pick in shown)
    # A phone cuts labels short once a row has more than about 36 characters.
    width = max(1, min(page.width, 36 // longest))
    ways = [Pick(phrase("🔙 Back"), page.back)] if page.back else []
    if opened and len(page.picks) > A_PAGE:
        ways.append(Pick(phrase("➡️ Others"), replace(opened, start=start + A_PAGE)))
    if not page.lasting:
        ways.append(Pick(phrase("❌ Close"), Close()))
    grid = [shown[at : at + width] for at in range(0, len(shown), width)]
    return [*grid, ways] if ways else grid


def buttons(grid: list[list[Pick]], key: str) -> list[list[Button]]:
    places = iter(range(sum(map(len, grid))))
    return [[Button(pick.label, f"{key}:{next(places)}") for pick in row] for row in grid]


def legend(picks: list[Pick], counts: bool) -> list[Reaction]:
    """The same choices for a platform with no buttons: each has a number or a word to reply."""
    entries = []
    for place, pick in enumerate(picks):
        emoji = emoji_of(picks, place, counts)
        if not counts and pick.intent != Close():
            entries.append(Reaction(emoji, pick.label, str(place + 1), place < 2))
        elif emoji:
            words = bare(pick.label)
            entries.append(Reaction(emoji, words, words.lower(), pick.intent == Close()))
    return entries


def emoji_of(picks: list[Pick], place: int, counts: bool) -> str:
    pick = picks[place]
    if pick.intent == Close():
        return "❌"
    if counts:
        return "🔙" if pick.label.startswith("🔙") else ""
    return DIGITS[place] if place < len(DIGITS) else ""


def bare(label: str) -> str:
    """A label less the mark in front of it."""
    mark, _, words = label.partition(" ")
    return words if words and not any(map(str.isalnum, mark)) else label
