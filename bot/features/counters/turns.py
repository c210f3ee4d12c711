"""What comes back by itself as a creature's turn comes round: counters, and spent attacks."""

from bot.engine import hooks
from bot.engine.scene import Scene
from bot.text import phrases
from bot.text.spans import Text, fit, join, say
from fsm import runner
from rules import counting, uses
from rules.creatures import Creature, Side


@hooks.AFTER_THE_RULES.add
def follow_the_turns(scene: Scene) -> None:
    fight, screen = scene.fight, scene.table.screen
    counting.follow_the_turns(fight, screen)
    waiting = [foe for foe, held in screen.foes.items() if held.own.spent]
    if waiting := waiting + [c.id for c in fight.creatures if c.stats.spent]:
        _recharge(scene, fight.find(waiting))


def _recharge(scene: Scene, waiting: list[Creature]) -> None:
    """As soon as they are up, so that the GM knows before choosing what they do."""
    fight, screen = scene.fight, scene.table.screen
    due = {*runner.up(fight), *fight.actors()}

    def d6(creature: Creature) -> int:
        return fight.dice("recharge", creature, secret=screen.thrown).roll(6)

    secrets: list[Text] = []
    for creature in filter(due.__contains__, waiting):
        if back := uses.recharge(fight, screen, creature, d6):
            news = say(
                "🔋 {who}: {what} has recharged.", who=creature.name, what=phrases.listing(back)
            )
            (scene.tell if creature.side is Side.PARTY else secrets.append)(news)
    for gm in scene.table.gms if secrets else ():
        scene.whisper(gm, join(fit(secrets, 2500)))
