"""Inputs that come from no person: the timer, and what a platform or the store has noticed."""

from collections.abc import Iterator

from bot.chat import Signal
from bot.engine import hooks
from bot.engine.cards.live_card import may_resurface
from bot.engine.input import secrets
from bot.engine.menus import open_menus
from bot.engine.scene import Scene
from bot.engine.then import Redraw
from bot.engine.timers import clocks, outages
from bot.text.spans import say


def heed(scene: Scene, signal: Signal) -> Iterator[Redraw]:
    if signal is Signal.TIMER:
        if not outages.announce(scene, gap_ended=float(scene.input.text or 0)):
            clocks.ring(scene)
    elif signal is Signal.DELIVERED:
        outages.give_back(scene, unseen_since=float(scene.input.text))
    elif signal is Signal.CARD_DELETED:
        if scene.table.card and scene.table.card.slot == scene.input.text:
            yield Redraw.REPOST
    elif signal is Signal.CARD_BURIED:
        table = scene.table
        if table.card and table.card.slot == scene.input.text and scene.now >= may_resurface(table):
            table.resurfaced = scene.now
            yield Redraw.REPOST
    elif signal is Signal.REWOUND:
        _start_afresh(scene)
        yield Redraw.NEW_WAIT
    elif signal is Signal.NOT_DELETED:
        secrets.warn(scene, scene.input.text)
    elif signal is Signal.REMOVED:
        scene.table.bot_is_absent = True
    else:
        if signal is Signal.ADDED:
            for greet in hooks.ADDED_TO_A_CHAT:
                greet(scene)
        yield outages.come_back(scene)


def _start_afresh(scene: Scene) -> None:
    """The table has gone back in time, while its chat still shows what came later.

    Nothing that was on offer then is on offer now, and no one is late for a turn of then.
    """
    table = scene.table
    for menu in list(table.menus):
        open_menus.close(scene, menu)
    table.unsigned, table.forgetting = {}, None
    if table.card:
        scene.announce(
            say(
                "⏪ My records have gone back to an earlier time, so the latest moves may be "
                "lost. The next card shows where the fight stands."
            )
        )
        table.clock.since, table.clock.left = scene.now, []
        clocks.restart(table, scene.now)
