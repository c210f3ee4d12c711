"""From a menu's answer to the command that it stands for; and from a command to what it lacks."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.chat import Kind, Post
from bot.engine import commands
from bot.engine.catalog import PAGES
from bot.engine.menus import open_menus
from bot.engine.menus.page import A_PAGE, CLOSE, TURN, Page, Pick
from bot.engine.scene import Scene
from bot.engine.then import Open, Redraw
from bot.text import phrases
from bot.text.message import ParsedCommand
from bot.text.spans import Refusal, Text
from bot.text.tokens import tidy
from bot.text.who import Which
from fsm import runner
from rules.creatures import Creature
from rules.refusals import Refused

# Each pick of "who?" stores the rest of the command again.
STORED = 8000

# Where the name goes in a command that named no one, if not simply first.
_WITH_A_NAME = {
    "effect": "{who}: {rest}",
    "rename": "{who}: {rest}",
    "clear": "{who}: {rest}",
    "luck": "{rest} {who}",
    "join": "{name} {rest}",
}
# Pages that only share a name with a command.
_NOT_QUESTIONS = ("gm", "status", "more", "end")


class Next(NamedTuple):
    """The page that an input has led to."""

    action: str
    page: Page
    start: int = 0


def answer(scene: Scene) -> Iterator[Redraw | Next]:
    """Follow a tap on a menu, or a reply to one."""
    menu, steps = open_menus.answered(scene), open_menus.meaning(scene)
    assert menu
    last = None
    for last in follow(scene, steps):
        yield last
    if not isinstance(last, Next) and not menu.lasting:
        open_menus.close(scene, menu)
    if scene.input.private and scene.input.has_toast and scene.outcome.reply:
        # A secret number is worth more than a toast that fades.
        scene.outcome.posts.append(Post(Kind.REPLY, scene.outcome.reply, to=scene.input.private))


def obey(scene: Scene, orders: list[ParsedCommand]) -> Iterator[Redraw | Next]:
    """Obey typed commands, and then go to the page that the last of them calls for."""
    page = yield from _run(scene, orders)
    if page:
        yield from follow(scene, [page])


def _run(scene: Scene, orders: list[ParsedCommand]) -> Generator[Redraw, None, str]:
    page = ""
    for then in commands.obey(scene, orders):
        if isinstance(then, Open):
            page = then.page
        else:
            yield then
    return page


def follow(scene: Scene, steps: list[str]) -> Iterator[Redraw | Next]:
    """Obey the commands among the steps, and stop at a page. A command may call for one too."""
    start = 0
    while steps:
        step = steps.pop(0)
        name, _, subject = step.partition(" ")
        if name == CLOSE:
            break
        if name.startswith("/"):
            opened = yield from _run(scene, [ParsedCommand(name[1:], subject)])
            steps = steps or ([opened] if opened else [])
        elif name == TURN:
            first, _, action = subject.partition(" ")
            start, steps = int(first), [action]
        elif isinstance(page := _draw(scene, name, subject), str):
            steps = [page, *steps]
        else:
            yield Next(step, page, start)
            return


def instead_of(scene: Scene, order: ParsedCommand | None, refusal: Exception, why: Text) -> bool:
    """Ask, where that is better than refusing. Says whether it was."""
    with suppress(Refusal, Refused):
        if order and _ask_for_the_rest(scene, order, refusal):
            return True
        # Where a refusal is a message, the question is put again beneath it.
        menu = open_menus.answered(scene) if scene.input.is_an_answer else None
        if menu and not menu.lasting:
            name, _, subject = menu.page.partition(" ")
            if name in PAGES and isinstance(page := _draw(scene, name, subject), Page):
                open_menus.show(scene, menu.page, page, after=why)
                return True
    return False


def _ask_for_the_rest(scene: Scene, order: ParsedCommand, refusal: Exception) -> bool:
    if isinstance(refusal, open_menus.Unsure):
        open_menus.show(scene, "", Page(refusal.text, [refusal.yes]))
        return True
    name, text = order
    subject = tidy(text)
    lacks_only_what = name == "effect" and ":" not in subject.rstrip(":")
    if name in PAGES and name not in _NOT_QUESTIONS and (not subject or lacks_only_what):
        with suppress(Refusal):
            if isinstance(page := _draw(scene, name, subject), Page):
                open_menus.show(scene, f"{name} {subject}", page)
                # It could mean nothing else, so this is the answer to it and no refusal.
                scene.outcome.ok = name != "skip"
                return True
    if name == "hp" and subject[-1:].isdecimal() and not isinstance(refusal, Which):
        with suppress(Refusal):
            if isinstance(page := _draw(scene, "unsigned", subject), Page):
                open_menus.show(scene, f"unsigned {subject}", page)
                return True
    if not isinstance(refusal, Which) or len(text) * min(A_PAGE, len(refusal.among)) > STORED:
        return False
    picks = [
        Pick(_label(scene, name, c), f"/{name} {_naming(c, order, refusal.typed)}", timely=True)
        for c in refusal.among[:A_PAGE]
    ]
    only_names = subject == tidy(refusal.typed)
    open_menus.show(scene, "", Page(refusal.text, picks, blank=f"/{name} " * only_names))
    return True


def _label(scene: Scene, command: str, creature: Creature) -> str:
    """A turn goes by all who take it."""
    if command in ("go", "done", "skip"):
        with suppress(Refused):
            return phrases.names(scene.fight.find(runner.turn_for(scene.fight, [creature]).who))
    return creature.name


def _naming(creature: Creature, order: ParsedCommand, vague: str) -> str:
    """The command's text, with the creature in place of the vague name or of none."""
    who, rest = f"#{creature.id}", order.text.replace("\n", open_menus.BREAK)
    if vague:
        return rest.replace(vague, who, 1)
    form = (
        _WITH_A_NAME.get(order.name, "{who} {rest}")
        if tidy(rest) or order.name == "join"
        else "{who}"
    )
    return form.format(who=who, name=f'"{creature.name}"', rest=rest)


def _draw(scene: Scene, name: str, subject: str) -> Page | str:
    if PAGES[name].gm_only:
        commands.must_be_gm(scene)
    # A page puts its subject into actions, where a line break would begin another step.
    return PAGES[name].draw(scene, ", ".join(subject.splitlines()))
