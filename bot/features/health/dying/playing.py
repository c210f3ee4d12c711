"""Playing the turns of the dying, so that no one waits for someone who can only roll."""

from collections.abc import Iterator

from bot.engine import hooks
from bot.engine.events import BeyondUndo
from bot.engine.play import machine
from bot.engine.scene import Scene
from bot.engine.state import Table
from bot.engine.then import Redraw
from bot.text.spans import say
from fsm import runner
from fsm.chart import Trigger
from fsm.wait import Absent
from rules import dying, rounds
from rules.creatures import Creature
from rules.fight import Fight, Move


@hooks.AFTER_THE_RULES.add
def start_timers(scene: Scene) -> None:
    if dying.DYING.name in scene.fight.options:
        dying.start_timers(scene.fight)


@hooks.AFTER_INPUT.add
def play_at_once(scene: Scene) -> Iterator[Redraw]:
    """Unless there is a roll, and a player to tap for it."""
    if dying.DYING.name not in scene.fight.options or scene.happened(BeyondUndo):
        return
    fight = scene.fight
    while due := [c for c in _up(fight) if not _awaits_a_tap(fight, c)]:
        _play(scene, due[0])
    yield from ()


@hooks.TIMER_DUE.add
def autoroll_at(table: Table) -> float | None:
    seconds = table.game.settings.autoroll
    if seconds and dying.DYING.name in table.game.fight.options and _up(table.game.fight):
        return table.clock.no_sooner(table.clock.start + seconds)
    return None


@hooks.ON_THE_TIMER.add
def roll_for_the_late(scene: Scene) -> bool:
    if (due := autoroll_at(scene.table)) is None or due > scene.now:
        return False
    scene.tell(say("⏰ Time is up, so I roll."), closes=True, live=False)
    _play(scene, _up(scene.fight)[0])
    return True


def _up(fight: Fight) -> list[Creature]:
    """The helpless whose turn is open, or could be claimed."""
    return [
        c
        for c in runner.up(fight)
        if dying.is_helpless(fight, c)
        and (
            fight.open_turn_of(c)
            or runner.allows(fight, Trigger.GO, Move(turn=runner.turn_for(fight, [c])))
        )
    ]


def _awaits_a_tap(fight: Fight, creature: Creature) -> bool:
    has_a_roller = creature.owner and not creature.away and not rounds.rolls_are_automatic(fight)
    return bool(has_a_roller) and dying.owes_a_roll(fight, creature)


def _play(scene: Scene, creature: Creature) -> None:
    fight = scene.fight
    move = Move(turn=runner.turn_for(fight, [creature]))
    if not fight.open_turn_of(creature):
        machine.fire(scene, Trigger.GO, move)
    machine.fire(scene, Trigger.DONE, move)
    # Nor is a draw or a pick theirs to be waited for.
    if answer := runner.wait(fight).declared(fight, Absent([], last_to_act=True)):
        machine.fire(scene, *answer)
