"""What is new with each fight, whether it is opened or imported."""

from bot.engine import languages
from bot.engine.scene import Scene
from rules.dice import next_seed


def new_dice(scene: Scene) -> None:
    """And a clear table: no pause outlives its fight."""
    table = scene.table
    languages.keep_the_openers(table, scene.input)
    if not table.fights:
        table.explained = []
    table.fights += 1
    scene.fight.seed, scene.fight.thrown = next_seed(scene.fight.seed), {}
    table.game.absences, table.game.detour = {}, None
    table.screen = table.screen.between_fights({c.id for c in scene.fight.creatures})
    table.clock.paused = table.clock.dozing = False
