"""What is new with each fight, whether it is opened or imported."""

from hashlib import blake2b

from bot.engine import speech
from bot.engine.scene import Scene


def new_dice(scene: Scene) -> None:
    """And a clear table: no secret or pause outlives its fight."""
    table = scene.table
    speech.keep_the_openers(table, scene.input)
    if not table.fights:
        table.explained = []
    table.fights += 1
    scene.fight.seed = blake2b(
        f"{scene.entropy} {table.fights}".encode(), digest_size=16
    ).hexdigest()
    table.game.absences, table.game.detour = {}, None
    table.game.thrown, table.used_up, table.rollers, scene.fight.dice_names = {}, {}, {}, {}
    table.screen.clear()
    table.clock.paused = table.clock.dozing = False
