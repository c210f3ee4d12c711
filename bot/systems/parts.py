"""What a system's wording is made of. Each sentence here is a template, looked up when said."""

from dataclasses import dataclass

from bot.views.rights import By


@dataclass(frozen=True)
class Ask:
    """How a wait is put, where it is for something that the bot could do."""

    icon: str
    # For the card's first line, after those awaited.
    question: str
    # For refusals and reminders. It names `{who}`.
    waiting: str
    # Told when the bot does it for someone late.
    overdue: str


@dataclass(frozen=True)
class Key:
    """The button and the reaction of a trigger. The trigger is also the command."""

    # Where the move names a turn, there is a button for each, and `{who}` is the name.
    label: str
    emoji: str = ""
    legend: str = ""
    # Worth one of the few reactions that the bot puts on the card itself.
    seeded: bool = True


@dataclass(frozen=True)
class Verb:
    """A system's own command, by which those awaited answer one of its waits."""

    trigger: str
    usage: str
    summary: str
    details: str
    # Its refusals: of words that it cannot use, and of someone who is not awaited (with `{now}`).
    misused: str
    not_yours: str
    # For the help. The wait and its offer decide.
    by: By = By.OWNER


@dataclass(frozen=True)
class Tip:
    """A line for a table's first fight, on the card where what it explains first matters."""

    name: str
    line: str
