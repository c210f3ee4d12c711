"""Effects that end by what has just happened: a save at a turn's end, or a caster's fall."""

from bot.engine import hooks
from bot.engine.scene import Scene
from rules.effects import concentration, shaking_off


@hooks.AFTER_THE_RULES.add
def follow(scene: Scene) -> None:
    if scene.fight.effects:
        shaking_off.follow_the_turns(scene.fight, scene.table.screen)
        concentration.end_for_the_fallen(scene.fight, scene.table.screen)
