"""/log: what someone has missed, or the whole story."""

from bot.chat import Kind, Post, Want
from bot.engine import catalog
from bot.engine.catalog import Theme, Trait
from bot.engine.scene import Scene
from bot.features.log import wording
from bot.text.keywords import Word
from bot.text.spans import Refusal, say
from bot.text.tokens import tidy
from bot.text.vocabulary import means
from bot.views.rights import By


@catalog.command(
    "log [all]",
    "What happened since your last move",
    "`/log all` sends the latest 500 moves as a file.",
    by=By.ANYONE,
    listed=(Theme.PACE, 80),
    traits=Trait.ONLY_READS,
)
def log(scene: Scene, text: str) -> None:
    if tidy(text) and not means(text, Word.ALL):
        raise Refusal("/log tells what you missed, and `/log all` sends everything as a file.")
    entries = scene.need(Want.LOG)
    missed = scene.table.logged - scene.table.member(scene.user).seen
    if tidy(text) and entries:
        scene.outcome.reply = caption = say("📜 The log.")
        file = ("whosup-log.txt", wording.as_a_file(entries))
        scene.outcome.posts.append(Post(Kind.REPLY, caption, to=scene.input.private, file=file))
    elif missed and entries:
        scene.reply(wording.recap(entries[-missed:]))
    else:
        scene.reply(say("Nothing has happened since your last move."))
