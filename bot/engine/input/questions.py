"""From a menu's answer to what it stands for; and from a command to what it lacks."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat import Kind, Post
from bot.engine.catalog import PAGES, RESCUES, Asked
from bot.engine.input import commands
from bot.engine.menus import open_menus
from bot.engine.page import A_PAGE, Page, Pick, Subject
from bot.engine.scene import Scene
from bot.engine.then import Close, Do, Intent, Keys, Open, Redraw, Run
from bot.engine.who import naming
from bot.text import phrases
from bot.text.message import ParsedCommand
from bot.text.spans import Refusal, Text
from bot.text.tokens import tidy
from bot.text.who import Which
from fsm import runner
from fsm.chart import Trigger
from rules.creatures import Creature
from rules.refusals import Refused

# Each pick of "who?" stores the rest of the command again.
STORED = 8000


class Next(NamedTuple):
    """The page that an input has led to."""

    opened: Open
    page: Page


def answer(scene: Scene) -> Iterator[Redraw | Next]:
    """Follow a tap on a menu, or a reply to one."""
    menu, intent = open_menus.answered(scene), open_menus.meaning(scene)
    assert menu
    last = None
    for last in follow(scene, intent):
        yield last
    if not isinstance(last, Next) and not menu.lasting:
        open_menus.close(scene, menu)
    if scene.input.private and scene.input.has_toast and scene.outcome.reply:
        # A secret number is worth more than a toast that fades.
        scene.outcome.posts.append(Post(Kind.REPLY, scene.outcome.reply, to=scene.input.private))


def obey(scene: Scene, orders: list[ParsedCommand]) -> Iterator[Redraw | Next]:
    """Obey typed commands, and then go to the page that the last of them calls for."""
    if opened := (yield from _run(scene, orders)):
        yield from follow(scene, opened)


def follow(scene: Scene, intent: Intent | None) -> Iterator[Redraw | Next]:
    """Do it, and whatever it leads to, as far as a page."""
    while intent and not isinstance(intent, Close):
        if isinstance(intent, Run):
            opened = yield from _run(scene, [_command(scene, r) for r in (intent, *intent.along)])
            intent = intent.then or opened
        elif isinstance(intent, Do):
            commands.do(scene, _creatures(scene, intent.who), intent.action)
            return
        elif isinstance(page := _draw(scene, intent), Page):
            yield Next(intent, page)
            return
        else:
            intent = page


def _command(scene: Scene, run: Run) -> ParsedCommand:
    who = naming.as_tapped(_creatures(scene, run.who)) if run.who else ""
    return ParsedCommand(run.command, run.lead + who + run.text)


def instead_of(scene: Scene, orders: list[ParsedCommand], refusal: Exception, why: Text) -> bool:
    """Ask, where that is better than refusing. Says whether it was."""
    if orders and isinstance(refusal, open_menus.Unsure):
        open_menus.show(scene, None, Page(refusal.text, refusal.picks))
        return True
    if len(orders) == 1 and _ask_for_the_rest(scene, orders[0], refusal):
        return True
    if orders and isinstance(refusal, Which) and _ask_who(scene, orders, refusal):
        return True
    # Where a refusal is a message, the question is put again beneath it.
    menu = open_menus.answered(scene) if scene.input.is_an_answer else None
    return bool(menu and menu.page and not menu.lasting and _ask(scene, menu.page, after=why))


def _run(scene: Scene, orders: list[ParsedCommand]) -> Generator[Redraw, None, Open | None]:
    opened = None
    for then in commands.obey(scene, orders):
        if isinstance(then, Open):
            opened = Open(then.page, then.text, then.who, then.action)
        else:
            yield then
    return opened


def _ask_for_the_rest(scene: Scene, order: ParsedCommand, refusal: Exception) -> bool:
    name, text = order.name, tidy(order.text)
    asked = PAGES[name].asked if name in PAGES else Asked.NEVER
    lacks_only_what = asked is Asked.IF_NO_COLON and ":" not in text.rstrip(":")
    if asked is not Asked.NEVER and (not text or lacks_only_what) and _ask(scene, Open(name, text)):
        # It could mean nothing else, so this is the answer to it and no refusal.
        scene.outcome.ok = asked is not Asked.AS_A_REFUSAL
        return True
    return (
        name in RESCUES
        and not isinstance(refusal, Which)
        and _ask(scene, Open(RESCUES[name], text))
    )


def _ask(scene: Scene, opened: Open, after: Text | None = None) -> bool:
    with suppress(Refusal, Refused):
        if isinstance(page := _draw(scene, opened), Page):
            open_menus.show(scene, opened, page, after)
            return True
    return False


def _ask_who(scene: Scene, orders: list[ParsedCommand], which: Which) -> bool:
    if sum(len(order.text) for order in orders) * min(A_PAGE, len(which.among)) > STORED:
        return False
    vague = next((o for o in reversed(orders) if which.typed and which.typed in o.text), orders[0])
    picks = []
    for c in which.among[:A_PAGE]:
        first, *along = (_naming(c, o, which) if o is vague else Run(*o) for o in orders)
        picks.append(Pick(_label(scene, vague.name, c), replace(first, along=tuple(along)), True))
    only_names = len(orders) == 1 and tidy(vague.text) == tidy(which.typed)
    blank = Run(vague.name) if only_names else None
    open_menus.show(scene, None, Page(which.text, picks, blank=blank))
    return True


def _label(scene: Scene, command: str, creature: Creature) -> str:
    """A turn goes by all who take it."""
    if command in (Trigger.GO, Trigger.DONE, Trigger.SKIP):
        with suppress(Refused):
            return phrases.names(scene.fight.find(runner.turn_for(scene.fight, [creature]).who))
    return creature.name


def _naming(creature: Creature, order: ParsedCommand, which: Which) -> Run:
    """The command, with the creature in place of the vague name, or where its example has one."""
    if which.typed and which.typed in order.text:
        lead, _, rest = order.text.partition(which.typed)
        return Run(order.name, rest, (creature.key,), lead)
    before, _, after = which.example.partition(" ")[2].partition("{}")
    if before:
        return Run(order.name, "", (creature.key,), f"{order.text} ")
    gap = ": " if after.startswith(":") else " "
    return Run(order.name, gap + order.text if tidy(order.text) else "", (creature.key,))


def _draw(scene: Scene, opened: Open) -> Page | Intent:
    if PAGES[opened.page].gm_only:
        commands.must_be_gm(scene)
    who = _creatures(scene, opened.who)
    return PAGES[opened.page].draw(scene, Subject(who, opened.text, opened.action))


def _creatures(scene: Scene, keys: Keys) -> list[Creature]:
    found = naming.by_keys(scene, keys)
    if len(found) < len(keys):
        raise open_menus.out_of_date(scene)
    return found
