"""The commands and menu pages that the features declare, each on the function that handles it.

Parsing, rights, /help, Telegram's menu and the manual all read this.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag, StrEnum, auto
from typing import NamedTuple, TypeVar

from bot.engine.page import Page, Subject
from bot.engine.scene import Scene
from bot.engine.then import Intent, Then
from bot.text.message import ParsedCommand
from bot.text.spans import N_
from bot.views.rights import By


class Theme(StrEnum):
    FIRST = N_("A first fight")
    COMBAT = N_("Combat")
    CORE = N_("Core")
    SYSTEMS = N_("Other systems")
    PACE = N_("Pace")
    TOOLS = N_("GM’s tools")


class Where(Flag):
    ANYWHERE = 0
    IN_A_FIGHT = auto()
    IN_THE_GROUP = auto()
    ALONE = auto()
    # The GM may give it in private, but a player may not.
    PLAYERS_IN_THE_GROUP = auto()


class Trait(Flag):
    NONE = 0
    # In private it changes nothing that others see, so it is left to someone who is muted.
    ONLY_READS = auto()
    # Its answer is the same for all, so an anonymous admin need not say who they are.
    NEEDS_NO_NAME = auto()
    # It works in private even for someone who has no seat at the table.
    NEEDS_NO_SEAT = auto()
    # Its text is a file: of any length, and no narration.
    TAKES_A_FILE = auto()
    # A button `name:word` outside the card runs it with that word, at any time.
    HAS_BUTTONS = auto()
    # It is never offered for a tap on a guess of ours.
    DRASTIC = auto()
    # It may bring back someone who has stepped out.
    BRINGS_BACK = auto()
    # It changes the fight only by moves of the chart, so nothing is left to follow from it.
    ONLY_MOVES = auto()


class LaterLines(Enum):
    """What a command makes of the lines after its first."""

    # Narration there is dropped before the handler sees it.
    DROPPED = auto()
    # The same, but it would make a name of anything, so it asks when in doubt.
    DOUBTED = auto()
    # The handler reads them: as a note, a list or something pasted.
    READ = auto()
    # The handler gets them as mere words, so mending one in an edit is no new command.
    NARRATION = auto()


Run = Callable[[Scene, str], Then]
# The numbers and words in a command's text that players must not read. It need not be sound.
Secrets = Callable[[Scene, str], set[str]]
# It returns what to show, or else what follows with no need to ask.
Draw = Callable[[Scene, Subject], Page | Intent]
# Given also the later commands of its message that make an action.
Gather = Callable[[Scene, str, list[ParsedCommand]], Then]
_Run = TypeVar("_Run", bound=Run)
_Draw = TypeVar("_Draw", bound=Draw)
_Listed = TypeVar("_Listed")


@dataclass(frozen=True)
class Command:
    name: str
    usage: str
    summary: str
    details: str
    by: By
    where: Where
    # Its theme in /help, and its place there.
    listed: tuple[Theme, int] | None
    run: Run
    traits: Trait
    later_lines: LaterLines
    secrets: Secrets | None
    # Said to someone who types what another bot calls it.
    for_a_habit: str


class Asked(Enum):
    """When a page takes the place of a refusal of the command that it is named for."""

    NEVER = auto()
    IF_BARE = auto()
    # Also if the command names who, and lacks only what comes after the colon.
    IF_NO_COLON = auto()
    # If bare; but that still counts as refused, since it could have meant something by itself.
    AS_A_REFUSAL = auto()


class MenuPage(NamedTuple):
    draw: Draw
    gm_only: bool
    asked: Asked
    # A reply that says more than who is read as this command's text, which may hold a secret.
    stands_for: str


COMMANDS: dict[str, Command] = {}
GATHERERS: dict[str, Gather] = {}
PAGES: dict[str, MenuPage] = {}
# By command: the page that may make sense of its text, when that has been refused.
RESCUES: dict[str, str] = {}


def command(
    form: str,
    summary: str,
    details: str = "",
    *,
    by: By,
    where: Where = Where.ANYWHERE,
    listed: tuple[Theme, int] | None,
    aliases: tuple[str, ...] = (),
    traits: Trait = Trait.NONE,
    later_lines: LaterLines = LaterLines.DROPPED,
    secrets: Secrets | None = None,
    for_a_habit: str = "",
) -> Callable[[_Run], _Run]:
    """`form` is the command's name, and then what it takes."""
    name, _, usage = form.partition(" ")

    def declare(run: _Run) -> _Run:
        declared = Command(
            name,
            usage,
            summary,
            details,
            by,
            where,
            listed,
            run,
            traits,
            later_lines,
            secrets,
            for_a_habit,
        )
        for typed in (name, *aliases):
            _enter(COMMANDS, typed, declared)
        return run

    return declare


def gathers(name: str) -> Callable[[Gather], Gather]:
    """For a command that takes in the actions on the lines after it."""

    def declare(gather: Gather) -> Gather:
        _enter(GATHERERS, name, gather)
        return gather

    return declare


def page(
    name: str,
    *,
    gm_only: bool = False,
    asked: Asked = Asked.IF_BARE,
    stands_for: str = "",
    rescues: str = "",
) -> Callable[[_Draw], _Draw]:
    def declare(draw: _Draw) -> _Draw:
        _enter(PAGES, name, MenuPage(draw, gm_only, asked, stands_for))
        if rescues:
            _enter(RESCUES, rescues, name)
        return draw

    return declare


def has_trait(name: str, trait: Trait) -> bool:
    """Of a name as it was typed, which may be no command at all."""
    return name in COMMANDS and trait in COMMANDS[name].traits


def themes() -> dict[Theme, list[Command]]:
    listed = sorted({(c.listed, c.name) for c in COMMANDS.values() if c.listed})
    return {theme: [COMMANDS[name] for (of, _), name in listed if of is theme] for theme in Theme}


def _enter(known: dict[str, _Listed], name: str, new: _Listed) -> None:
    if name in known:
        raise ValueError(f"“{name}” is declared twice")
    known[name] = new
