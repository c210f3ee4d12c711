"""How the bot explains itself: the greeting, /help and /set."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.chat.text import Text, command, join, later, say
from bot.views.systems import WORDINGS


class Theme(StrEnum):
    FIRST = "A first fight"
    CORE = "Core"
    SYSTEMS = "Other systems"
    PACE = "Pace"
    TOOLS = "GM’s tools"


class By(StrEnum):
    ANYONE = "anyone"
    OWNER = "the owner, or the GM"
    GM = "the GM"
    # These check for themselves, since it depends on the table.
    FIRST_COMER = "the GM; anyone while there is none"
    DRAWER = "the last to act, or the GM"
    AUTHOR = "the GM; a player, for their own latest step if it rolled no dice"
    GM_OR_ADMIN = "the GM, or a chat admin"
    ADMIN = "a chat admin"


@dataclass(frozen=True)
class Entry:
    name: str
    usage: str
    by: By
    summary: str
    details: str = ""


SETTINGS = {
    "system": ", ".join(WORDINGS),
    "rolls": "tap or auto: people roll and draw, or the bot does at once",
    "rounds": "auto or tap: whether the next round waits for the GM",
    "together": later("off or on: players with no foe between them all go at once"),
    "own_dice": "on or off: whether players may type their own results",
    "pin": "off or on: keeps the live card pinned, where the bot may",
    "trust": "off or on: players may use /hp, /effect and /count on anyone, and /hit out of turn",
    "autoroll": "after this long, the bot makes any roll still awaited",
    "remind": "time between reminders, three at most for one wait",
    "deadline": "after this long, a late player is skipped",
    "language": later("en, ru, es or de: what the bot speaks at this table"),
    "timezone": later("for times that cannot be shown in each reader’s own zone"),
    **{name: meaning for style in WORDINGS.values() for name, meaning in style.settings.items()},
}


def greeting(note: str) -> Text:
    hello = say(
        "👋 I keep track of who is up, in fights that last for days.\n\n"
        "GM: /fight opens one. Add /foe Ogre and /minions 9 Goblin, then /begin.\n"
        "Players: /join Mira +3, and tap when I ping you.\n\n"
        "/help has the rest."
    )
    return say("{}\n\n{}", hello, note) if note else hello


def overview(themes: dict[Theme, Sequence[Entry]]) -> Text:
    lines = [say("*{}*", Theme.FIRST), *map(_brief, themes[Theme.FIRST]), []]
    for theme, entries in themes.items():
        if theme is not Theme.FIRST:
            title = "More" if theme is Theme.CORE else theme
            lines.append(say("*{}*: {}", title, join([[command(e.name)] for e in entries], " ")))
    return join(
        [*lines, [], say("/help undo explains one command, and /rules this table’s system.")]
    )


def about(entry: Entry) -> Text:
    lines = [_usage(entry), say("{}. By {}.", entry.summary, entry.by)]
    return join([*lines, say(entry.details)] if entry.details else lines)


def settings(values: dict[str, str]) -> Text:
    lines = [say("*{}={}* · {}", name, value, SETTINGS[name]) for name, value in values.items()]
    return join([*lines, [], say("Change them as in /set rolls=auto remind=8h")])


def _usage(entry: Entry) -> Text:
    return say("{} {}", command(entry.name), entry.usage) if entry.usage else [command(entry.name)]


def _brief(entry: Entry) -> Text:
    return say("{} · {}", command(entry.name), entry.summary)
