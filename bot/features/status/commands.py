"""Commands that only tell you something."""

from bot.engine import catalog
from bot.engine.cards import card_layout, waiting
from bot.engine.catalog import Theme, Trait
from bot.engine.scene import Scene
from bot.engine.then import Open, Redraw, Then
from bot.engine.timers import clocks
from bot.text.spans import Text, join
from bot.views import screen
from bot.views.rights import By
from fsm import runner
from fsm.chart import Phase


@catalog.command(
    "status",
    "Show the card again",
    "In the GM’s private chat, it shows the secrets too.",
    by=By.ANYONE,
    listed=(Theme.FIRST, 90),
    traits=Trait.ONLY_READS | Trait.NEEDS_NO_NAME,
)
def status(scene: Scene, text: str) -> Then:
    table = scene.table
    view = waiting.public(table, clocks.awaited(table), in_private=True)
    if runner.phase(scene.fight) is Phase.OVER:
        scene.reply(card_layout.between_fights(view))
    elif not scene.input.private:
        return Redraw.REPOST
    elif scene.is_gm:
        return Open("status")
    else:
        scene.reply(join(card_layout.parts(view)))
    return None


def with_secrets(scene: Scene) -> Text:
    table = scene.table
    view = waiting.public(table, clocks.awaited(table), in_private=True)
    secrets = screen.everything(scene.fight, table.screen, list(table.gms))
    return join([join(card_layout.parts(view)), *secrets])
