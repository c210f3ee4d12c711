"""Commands that only tell you something."""

from bot.engine import catalog, hooks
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
    "In private it shows your standing orders and reactions too, and the GM’s secrets.",
    by=By.ANYONE,
    listed=(Theme.FIRST, 90),
    traits=Trait.ONLY_READS | Trait.NEEDS_NO_NAME,
)
def status(scene: Scene, text: str) -> Then:
    table = scene.table
    view = waiting.public(table, clocks.awaited(table), in_private=True)
    if runner.phase(scene.fight) is Phase.OVER:
        scene.reply(join([card_layout.between_fights(view), *_own_secrets(scene)]))
    elif not scene.input.private:
        return Redraw.REPOST
    elif scene.is_gm:
        return Open("status")
    else:
        scene.reply(join([*card_layout.parts(view), *_own_secrets(scene)]))
    return None


def with_secrets(scene: Scene) -> Text:
    table = scene.table
    view = waiting.public(table, clocks.awaited(table), in_private=True)
    secrets = screen.everything(scene.fight, table.screen)
    return join([join(card_layout.parts(view)), *secrets, *_own_secrets(scene)])


def _own_secrets(scene: Scene) -> list[Text]:
    if not scene.input.private:
        return []
    return [line for hook in hooks.PRIVATE_STATUS for line in hook(scene)]
