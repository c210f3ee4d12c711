"""The commands and menu pages that the features declare, each on the function that handles it.

Parsing, rights, /help, Telegram's menu and the manual all read this.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, StrEnum, auto
from typing import NamedTuple, TypeVar

from bot.engine.menus.page import Page
from bot.engine.scene import Scene
from bot.engine.then import Then
from bot.text.spans import N_
from bot.views.rights import By


class Theme(StrEnum):
    FIRST = N_("A first fight")
    CORE = N_("Core")
    SYSTEMS = N_("Other systems")
    PACE = N_("Pace")
    TOOLS = N_("GM’s tools")


class Where(Flag):
    ANYWHERE = 0
    IN_A_FIGHT = auto()
    IN_THE_GROUP = auto()
    ALONE = auto()


Run = Callable[[Scene, str], Then]
# Given its subject, if it has one so far. It returns what to show, or else the action that
# follows with no need to ask.
Draw = Callable[[Scene, str], Page | str]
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


class MenuPage(NamedTuple):
    draw: Draw
    gm_only: bool


COMMANDS: dict[str, Command] = {}
# One named for a command is also its question, asked when that command is sent bare and refused.
PAGES: dict[str, MenuPage] = {}


def command(
    form: str,
    summary: str,
    details: str = "",
    *,
    by: By,
    where: Where = Where.ANYWHERE,
    listed: tuple[Theme, int] | None,
    aliases: tuple[str, ...] = (),
) -> Callable[[_Run], _Run]:
    """`form` is the command's name, and then what it takes."""
    name, _, usage = form.partition(" ")

    def declare(run: _Run) -> _Run:
        declared = Command(name, usage, summary, details, by, where, listed, run)
        for typed in (name, *aliases):
            _enter(COMMANDS, typed, declared)
        return run

    return declare


def page(name: str, *, gm_only: bool = False) -> Callable[[_Draw], _Draw]:
    def declare(draw: _Draw) -> _Draw:
        _enter(PAGES, name, MenuPage(draw, gm_only))
        return draw

    return declare


def themes() -> dict[Theme, list[Command]]:
    listed = sorted({(c.listed, c.name) for c in COMMANDS.values() if c.listed})
    return {theme: [COMMANDS[name] for (of, _), name in listed if of is theme] for theme in Theme}


def _enter(known: dict[str, _Listed], name: str, new: _Listed) -> None:
    if name in known:
        raise ValueError(f"“{name}” is declared twice")
    known[name] = new
