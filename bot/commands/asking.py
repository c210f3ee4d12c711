"""Commands that only tell you something."""

from dataclasses import replace

from bot.engine import catalog, work
from bot.engine.cards import card_layout, waiting
from bot.engine.catalog import Theme
from bot.engine.scene import Scene
from bot.engine.timers import clocks
from bot.systems import wording
from bot.text.spans import Refusal, Text, join, marked_up, say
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
