"""A table that has gone back in time, while its chat still shows what came later."""

from bot.engine.menus import open_menus
from bot.engine.scene import Scene
from bot.engine.timers import clocks
from bot.text.spans import say


def start_afresh(scene: Scene) -> None:
    """Nothing that was on offer then is on offer now, and no one is late for a turn of then."""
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


def shows_in_a_tap(scene: Scene) -> bool:
    """A button from a later card than the table knows of: no one saw the store being put back."""
    stamp = scene.input.tap.partition(":")[0]
    is_a_stamp = stamp.isdecimal() and len(stamp) < 20
    return bool(scene.table.card) and is_a_stamp and scene.table.stamp < int(stamp) <= scene.stamp
