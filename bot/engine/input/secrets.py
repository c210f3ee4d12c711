"""A secret that is typed in the group is not repeated there, and does not stay there.

Every outcome passes through `keep`, whether its input was played or refused.
"""

import re
from contextlib import suppress

from bot.chat import Kind, Post
from bot.engine import catalog
from bot.engine.catalog import COMMANDS
from bot.engine.input import commands
from bot.engine.menus import open_menus
from bot.engine.scene import Scene
from bot.engine.then import Open, Run
from bot.engine.who import naming
from bot.text import message
from bot.text.blocks import pastes
from bot.text.message import ParsedCommand
from bot.text.spans import PRIVATE_CHAT, Refusal, Style, Text, say
from bot.text.tokens import tidy
from rules.creatures import Side

_PROSE = re.compile(r"[.!?…][\"”»*_]*$|(?:\b[^\W\d]+,? ){4}")
_NUMBER = re.compile(r"\d+")


def overheard(scene: Scene) -> list[ParsedCommand]:
    """What someone who may be the GM has typed in the group, as commands."""
    input = scene.input
    if input.private or input.tap or input.signal:
        return []
    if input.user and scene.table.gms and not scene.is_gm:
        return []
    if not input.is_an_answer:
        return message.orders(input.text[: 2 * commands.CHARACTERS], catalog.COMMANDS)
    # An anonymous reply could be to anyone's question.
    asked = [open_menus.answered(scene)] if input.user else scene.table.menus
    blanks = [menu.blank for menu in asked if menu and menu.blank and not menu.private]
    return [order for blank in blanks for order in _filled(scene, blank)]


def _filled(scene: Scene, blank: Open | Run) -> list[ParsedCommand]:
    if isinstance(blank, Open):
        name, start = catalog.PAGES[blank.page].stands_for, ""
    else:
        who = naming.as_tapped(naming.by_keys(scene, blank.who))
        name, start = blank.command, blank.lead + who + blank.text
    return message.orders(f"/{name} {start}{scene.input.text}", catalog.COMMANDS) if name else []


def keep(scene: Scene, overheard: list[ParsedCommand]) -> None:
    input, outcome = scene.input, scene.outcome
    whole, parts = commands.gathered([order for order in overheard if order.name in COMMANDS])
    told = [_secrets_in(scene, order, parts.get(at, [])) for at, order in enumerate(whole, 1)]
    if not any(told):
        return
    if not outcome.ok or not scene.user:
        secrets = set().union(*told)
        outcome.reply = _without(secrets, outcome.reply)
        for post in outcome.posts:
            post.text = _without(secrets, post.text) if post.kind is Kind.REPLY else post.text
    if not input.message:
        return
    for post in outcome.posts:
        # A reply shows what it replies to, and a reaction would go with the message.
        post.reply_to = post.react = ""
    if all(told) and _is_only_commands(scene, overheard):
        outcome.posts.insert(0, Post(Kind.REPLY, deletes=input.message, aimed=scene.user))
    else:
        warn(scene, scene.user)


def warn(scene: Scene, user: str) -> None:
    """Tell a GM, once, that their message is still there."""
    if user in scene.table.gms and not (member := scene.table.member(user)).warned:
        member.warned = True
        scene.reply(
            say(
                "🔒 {name}, everyone here can read what you type, and that message is still "
                "there. Give foes’ numbers and hidden foes in {chat}. If I have the right to "
                "delete messages, I delete one that holds nothing else.",
                name=member.name,
                chat=PRIVATE_CHAT,
            )
        )
        scene.outcome.posts[-1].reply_to = ""


def _secrets_in(scene: Scene, order: ParsedCommand, parts: list[ParsedCommand]) -> set[str]:
    """A command that takes in others is shown them too, each on a line of its own."""
    find = COMMANDS[order.name].secrets
    text = "\n".join([order.text, *(f"/{part.name} {part.text}" for part in parts)])
    try:
        own = find(scene, text) if find else set()
    except Refusal:
        # Whose numbers they are cannot be told, so they may be a foe's.
        own = numbers_in(text)
    return own.union(*(_secrets_in(scene, part, []) for part in parts))


def is_the_party(scene: Scene, who: str) -> bool:
    """Whether those named have no secrets. With no name it is the speaker's own."""
    if not (who := tidy(who).rstrip(":")):
        return True
    with suppress(Refusal):
        return all(c.side is Side.PARTY for p in naming.picks(scene, who) for c in p.creatures)
    return False


def numbers_in(text: str) -> set[str]:
    return {*_NUMBER.findall(text)}


def words_in(text: str) -> set[str]:
    return {*re.findall(r"\w+", text)}


def _is_only_commands(scene: Scene, overheard: list[ParsedCommand]) -> bool:
    """Whether deleting the message would take no narration with it."""
    if not (scene.input.is_an_answer or message.name_of(scene.input.text)):
        return False
    return all(
        catalog.has_trait(name, catalog.Trait.TAKES_A_FILE)
        or pastes.is_surely_one(text)
        or not any(_PROSE.search(line.strip()) for line in text.splitlines()[1:])
        for name, text in overheard
    )


def _without(secrets: set[str], text: Text) -> Text:
    def masked(word: re.Match[str]) -> str:
        if word[0] in secrets:
            return "…"
        return _NUMBER.sub(lambda number: "…" if number[0] in secrets else number[0], word[0])

    worded = (Style.PLAIN, Style.BOLD, Style.EXAMPLE)
    return [
        span.saying(re.sub(r"\w+", masked, span.text)) if span.style in worded else span
        for span in text
    ]
