"""/help, and the /start that opens a chat."""

from difflib import get_close_matches

from bot.chat import Input, Kind, Post
from bot.engine import catalog
from bot.engine.catalog import COMMANDS, Theme, Trait
from bot.engine.scene import Scene
from bot.features.help import wording
from bot.text.confusables import loose
from bot.text.spans import N_, Refusal, Text, clip, example, phrase
from bot.text.tokens import fold, tidy
from bot.views.rights import By


def help_text(text: str, is_gm: bool | None) -> Text:
    name = _topic(text)
    theme = wording.TOPICS.get(name)
    if not name:
        return wording.overview(is_gm)
    if name in COMMANDS:
        return wording.about(COMMANDS[name])
    if theme:
        return wording.chapter(theme, catalog.themes()[theme])
    typed, near = clip(name, 30), get_close_matches(name[:30], [*COMMANDS, *wording.TOPICS], 1)
    if not near:
        raise Refusal("I have no command “{typed}”. /help lists them.", typed=typed)
    meant = example(f"help {near[0]}")
    raise Refusal("I have no command “{typed}”. Did you mean {meant}?", typed=typed, meant=meant)


def help_post(input: Input, text: str, is_gm: bool | None = None) -> Post:
    """A tap on a theme turns the page in the message that was tapped."""
    topic = _topic(text)
    theme = wording.TOPICS.get(topic)
    return Post(
        Kind.REPLY,
        help_text(text, is_gm),
        buttons=wording.theme_buttons(theme) if theme or not topic else [],
        to=input.private,
        reply_to=input.message,
        replaces=input.message if input.tap else "",
    )


def _topic(text: str) -> str:
    """A theme also goes by the name on its button."""
    typed = fold(tidy(text)).lstrip("/!")
    named = (
        topic for topic, theme in wording.TOPICS.items() if loose(phrase(theme)) == loose(typed)
    )
    return next(named, typed)


@catalog.command(
    "help [command | theme]",
    "List the commands, or explain one",
    by=By.ANYONE,
    listed=(Theme.CORE, 190),
    traits=Trait.ONLY_READS | Trait.NEEDS_NO_NAME | Trait.NEEDS_NO_SEAT | Trait.HAS_BUTTONS,
    for_a_habit=N_("I have no such command. /help shows mine."),
)
def help_(scene: Scene, text: str) -> None:
    post = help_post(scene.input, text, scene.is_gm if scene.table.gms else None)
    scene.reply(post.text, post.buttons)
    if post.buttons:
        scene.outcome.posts[-1].replaces = post.replaces


# Telegram sends this, with a payload, when a private chat opens or the bot is added by a link.
@catalog.command(
    "start [payload]",
    "Help",
    by=By.ANYONE,
    listed=None,
    traits=Trait.ONLY_READS | Trait.NEEDS_NO_NAME,
)
def start(scene: Scene, text: str) -> None:
    help_(scene, "")
