"""How the bot explains itself: the greeting, /help and /set."""

from collections.abc import Sequence

from bot.chat import Button
from bot.engine.catalog import Command, Theme
from bot.text.spans import Span, Text, command, example, join, phrase, say

# What follows /help, for each.
TOPICS = {theme.name.lower(): theme for theme in Theme}
# A tap sends a command at once and bare. These then only show something, ask, open or join.
HARMLESS = (
    "fight",
    "join",
    "foe",
    "minions",
    "status",
    "hp",
    "effect",
    "roll",
    "log",
    "set",
    "rules",
    "help",
)


def overview(themes: dict[Theme, list[Command]]) -> Text:
    others = [[example(f"help {topic}")] for topic, theme in TOPICS.items() if theme in themes]
    return join(
        [
            chapter(Theme.FIRST, themes[Theme.FIRST]),
            [],
            say("`/help go` explains one command, and /rules this table’s system."),
            say("The rest, by theme: {themes}", themes=join(others[1:], " · ")),
        ]
    )


def chapter(theme: Theme, entries: Sequence[Command]) -> Text:
    lines = [say("{} · {}", _name(entry), say(entry.summary)) for entry in entries]
    return join([say("*{}*", phrase(theme)), *lines])


def theme_buttons(shown: Theme | None) -> list[list[Button]]:
    keys = [Button(phrase(t), f"help:{topic}") for topic, t in TOPICS.items() if t is not shown]
    return [keys[start : start + 2] for start in range(0, len(keys), 2)]


def about(entry: Command) -> Text:
    usage = example(f"{entry.name} {phrase(entry.usage)}") if entry.usage else _name(entry)
    lines = [[usage], say("{does}. By {whom}.", does=say(entry.summary), whom=phrase(entry.by))]
    return join([*lines, say(entry.details)] if entry.details else lines)


def _name(entry: Command) -> Span:
    return command(entry.name) if entry.name in HARMLESS else example(entry.name)
