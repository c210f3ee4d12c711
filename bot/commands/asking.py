"""Commands that only tell you something."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.chat import Kind, Post, Want
from bot.chat.text import MESSAGE, Refusal, Text, clip, join, say, size
from bot.parsing.words import fold, tidy
from bot.table import clocks, waiting
from bot.table.scene import Scene
from bot.views import card, screen
from bot.views.systems import wording
from fsm import runner
from fsm.chart import Phase


def status(scene: Scene, text: str) -> None:
    table = scene.table
    view = replace(waiting.public(table, clocks.awaited(table)), pinging=False)
    if runner.phase(scene.fight) is Phase.OVER:
        scene.reply(card.between_fights(view))
    elif not scene.input.private:
        scene.repost = True
    elif scene.is_gm:
        scene.opens = "status"
    else:
        scene.reply(join(card.parts(view), "\n\n"))


def with_secrets(scene: Scene) -> Text:
    table = scene.table
    view = replace(waiting.public(table, clocks.awaited(table)), pinging=False)
    secrets = screen.everything(scene.fight, table.screen, list(table.gms))
    return join([join(card.parts(view), "\n\n"), *secrets])


def rules(scene: Scene, text: str) -> None:
    style = wording(scene.fight)
    lines = [say("• " + line) for line in style.rules(scene.fight.without_dice())]
    scene.reply(join([say("*{}*", style.name), *lines]))


def odds(scene: Scene, text: str) -> None:
    if not scene.fight.standing():
        raise Refusal("There is no one to work out the odds for. /join adds a character.")
    scene.reply(join(wording(scene.fight).odds(scene.fight.without_dice())))


def log(scene: Scene, text: str) -> None:
    if fold(tidy(text)) not in ("", "all"):
        raise Refusal("/log tells what you missed, and /log all sends everything as a file.")
    entries = [entry.partition(" ") for entry in scene.need(Want.LOG)]
    if tidy(text) and entries:
        _send_whole(scene, [(int(at), told) for at, _, told in entries])
        return
    missed = scene.table.logged - scene.table.member(scene.user).seen
    lines = [
        say("{}", clip(line, 1100))
        for _, _, told in entries[-missed:]
        for line in told.splitlines()
    ]
    if not missed or not lines:
        scene.reply(say("Nothing has happened since your last move."))
        return
    shown: list[Text] = []
    room = MESSAGE - 200
    while lines and (room := room - size(lines[-1])) > 0:
        shown.insert(0, lines.pop())
    earlier = [say("… {} earlier lines: /log all has them.", len(lines))] if lines else []
    scene.reply(join([say("*Since your last move*"), *earlier, *shown]))


def _send_whole(scene: Scene, entries: list[tuple[int, str]]) -> None:
    content = "".join(
        f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC  {line}\n"
        for at, told in entries
        for line in told.splitlines()
    )
    scene.outcome.reply = caption = say("📜 The log.")
    file = ("whosup-log.txt", content)
    scene.outcome.posts.append(Post(Kind.REPLY, caption, to=scene.input.private, file=file))
