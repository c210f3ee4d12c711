"""Commands that only tell you something."""

from dataclasses import replace

from bot.chat import Kind, Post, Want
from bot.engine import catalog, story, work
from bot.engine.cards import card_layout, waiting
from bot.engine.catalog import Theme
from bot.engine.scene import Scene
from bot.engine.timers import clocks
from bot.systems import wording
from bot.text.spans import Refusal, Text, join, marked_up, say
from bot.text.tokens import tidy
from bot.text.vocabulary import Word, means
from bot.views import screen
from bot.views.rights import By
from fsm import runner
from fsm.chart import Phase
from rules import entries, limits


@catalog.command(
    "status",
    "Show the card again",
    "In the GM’s private chat, it shows the secrets too.",
    by=By.ANYONE,
    listed=(Theme.FIRST, 90),
)
def status(scene: Scene, text: str) -> None:
    table = scene.table
    view = replace(waiting.public(table, clocks.awaited(table)), pinging=False)
    if runner.phase(scene.fight) is Phase.OVER:
        scene.reply(card_layout.between_fights(view))
    elif not scene.input.private:
        scene.repost = True
    elif scene.is_gm:
        scene.opens = "status"
    else:
        scene.reply(join(card_layout.parts(view)))


def with_secrets(scene: Scene) -> Text:
    table = scene.table
    view = replace(waiting.public(table, clocks.awaited(table)), pinging=False)
    secrets = screen.everything(scene.fight, table.screen, list(table.gms))
    return join([join(card_layout.parts(view)), *secrets])


@catalog.command("rules", "Explain this table’s system", by=By.ANYONE, listed=(Theme.CORE, 180))
def rules(scene: Scene, text: str) -> None:
    style = wording(scene.fight)
    lines = [say("• {}", marked_up(line)) for line in style.rules(scene.fight.without_dice())]
    scene.reply(join([say("*{}*", style.name), *lines]))


@catalog.command("odds", "Exact chances of going first", by=By.ANYONE, listed=(Theme.SYSTEMS, 40))
def odds(scene: Scene, text: str) -> None:
    if not scene.fight.standing():
        raise Refusal("There is no one to work out the odds for. /join adds a character.")
    scene.work += work.ODDS_OF_AN_ENTRY * min(entries.count(scene.fight), limits.ODDS_ENTRIES)
    scene.reply(join(wording(scene.fight).odds(scene.fight.without_dice())))


@catalog.command(
    "log [all]",
    "What happened since your last move",
    "`/log all` sends the latest 500 moves as a file.",
    by=By.ANYONE,
    listed=(Theme.PACE, 80),
)
def log(scene: Scene, text: str) -> None:
    if tidy(text) and not means(text, Word.ALL):
        raise Refusal("/log tells what you missed, and `/log all` sends everything as a file.")
    entries = scene.need(Want.LOG)
    missed = scene.table.logged - scene.table.member(scene.user).seen
    if tidy(text) and entries:
        scene.outcome.reply = caption = say("📜 The log.")
        file = ("whosup-log.txt", story.as_a_file(entries))
        scene.outcome.posts.append(Post(Kind.REPLY, caption, to=scene.input.private, file=file))
    elif missed and entries:
        scene.reply(story.recap(entries[-missed:]))
    else:
        scene.reply(say("Nothing has happened since your last move."))
