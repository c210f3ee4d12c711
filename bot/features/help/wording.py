"""The pages of /help."""

from collections.abc import Sequence

from bot.chat import Button
from bot.engine.catalog import COMMANDS, Command, Theme
from bot.text.spans import PRIVATE_CHAT, Span, Text, command, example, join, phrase, say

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


# The few with which /help opens. Whatever else is added stays a step further in.
FOR_A_PLAYER = ("join", "done", "hit", "roll", "ready", "status")
FOR_THE_GM = ("fight", "foe", "begin", "hit", "hp", "roll", "undo")


def overview(is_gm: bool | None) -> Text:
    """With None, the asker may yet be either."""
    names: Sequence[str] = FOR_THE_GM if is_gm else FOR_A_PLAYER
    names = ("fight", "foe", *names) if is_gm is None else names
    if is_gm is False:
        secrets = say("To keep a roll or a plan secret, send it in {chat}.", chat=PRIVATE_CHAT)
    else:
        secrets = say("Send secrets, such as a foe’s hit points, in {chat}.", chat=PRIVATE_CHAT)
    return join(
        [
            *(_line(COMMANDS[name]) for name in names),
            [],
            say("The card’s buttons do most of this."),
            secrets,
            [],
            say("`/help hit` explains one command, and /rules this table’s system."),
            say(
                "The rest, by theme: {themes}",
                themes=join([[example(f"help {topic}")] for topic in TOPICS], " · "),
            ),
        ]
    )


def chapter(theme: Theme, entries: Sequence[Command]) -> Text:
    return join([say("*{}*", phrase(theme)), *map(_line, entries)])


def _line(entry: Command) -> Text:
    return say("{} · {}", _name(entry), say(entry.summary))


def theme_buttons(shown: Theme | None) -> list[list[Button]]:
    keys = [Button(phrase(t), f"help:{topic}") for topic, t in TOPICS.items() if t is not shown]
    return [keys[start : start + 2] for start in range(0, len(keys), 2)]


def about(entry: Command) -> Text:
    usage = example(f"{entry.name} {phrase(entry.usage)}") if entry.usage else _name(entry)
    lines = [[usage], say("{does}. By {whom}.", does=say(entry.summary), whom=phrase(entry.by))]
    return join([*lines, say(entry.details)] if entry.details else lines)


def _name(entry: Command) -> Span:
    return command(entry.name) if entry.name in HARMLESS else example(entry.name)
