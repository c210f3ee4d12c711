"""Moving the fight along its chart, and taking note of what the rules then did."""

from bot.engine import hooks
from bot.engine.play import savepoints, throws, work
from bot.engine.scene import Scene
from bot.views import news
from fsm import runner
from rules.events import FightEnded, RoundEnded, RoundOpened
from rules.fight import Event, Move

ROUNDS_TIMED = 12


def fire(scene: Scene, trigger: str, move: Move | None = None) -> None:
    runner.fire(scene.fight, trigger, move or Move())
    catch_up(scene)
    savepoints.reach(scene, ends_a_command=False)


def settle(scene: Scene) -> None:
    runner.settle(scene.fight)
    catch_up(scene)
    savepoints.reach(scene, ends_a_command=True)


def catch_up(scene: Scene) -> None:
    """Put into words what the rules have done since we last looked."""
    scene.outcome.work += 2 * work.of_a_look(scene.fight)
    for follow in hooks.AFTER_THE_RULES:
        follow(scene)
    throws.take_note(scene)
    events, scene.fight.events = scene.fight.events, []
    for event in events:
        _time_rounds(scene, event)
        if event.unseen:
            scene.reply(news.of(event).text)
        else:
            scene.report(event)


def _time_rounds(scene: Scene, event: Event) -> None:
    game, now = scene.table.game, scene.now
    if isinstance(event, RoundEnded | FightEnded) and game.round_began:
        game.round_lengths = [*game.round_lengths, int(now - game.round_began)][-ROUNDS_TIMED:]
        game.round_began = 0
    if isinstance(event, RoundOpened):
        game.round_began = now
