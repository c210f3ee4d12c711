"""Moving the fight along its chart, and taking note of what the rules then did."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.engine import counting, rollers, work
from fsm import runner
from rules.events import FightEnded, Rolled, RoundEnded, RoundOpened
from rules.fight import Event, Move

if TYPE_CHECKING:
    from bot.engine.scene import Scene

ROUNDS_TIMED = 12


@dataclass(slots=True)
class Machine:
    scene: "Scene"

    def fire(self, trigger: str, move: Move | None = None) -> None:
        rollers.recognise(self.scene.table)
        runner.fire(self.scene.fight, trigger, move or Move())
        self.catch_up()
        self.scene.savepoints.reach(ends_a_command=False)

    def settle(self) -> None:
        rollers.recognise(self.scene.table)
        runner.settle(self.scene.fight)
        self.catch_up()
        self.scene.savepoints.reach(ends_a_command=True)

    def catch_up(self) -> None:
        """Put into words what the rules have done since we last looked."""
        scene, narration = self.scene, self.scene.narration
        scene.work += 2 * work.of_a_look(scene.fight)
        counting.follow_the_turns(scene.table)
        events, scene.fight.events = scene.fight.events, []
        for event in events:
            if isinstance(event, Rolled):
                scene.dice.count_as_a_roll()
            self._time_rounds(event)
            narration.report(event)

    def _time_rounds(self, event: Event) -> None:
        game, now = self.scene.table.game, self.scene.now
        if isinstance(event, RoundEnded | FightEnded) and game.round_began:
            game.round_lengths = [*game.round_lengths, int(now - game.round_began)][-ROUNDS_TIMED:]
            game.round_began = 0
        if isinstance(event, RoundOpened):
            game.round_began = now
