"""The dice that commands throw. Those for the order of play are thrown by the rules."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.chat.text import Refusal
from rules import dice, limits

if TYPE_CHECKING:
    from bot.table.scene import Scene

__all__: list[str] = []


@dataclass(slots=True)
class TableDice:
    scene: "Scene"

    def roll(self, formula: dice.Formula, purpose: str) -> list[dice.Throw]:
        scene = self.scene
        if not any(term.sides for term in formula):
            return dice.throw(formula, dice.Dice())
        scene.rolled = True
        if not scene.fight.seed:
            return dice.throw(formula, self.fresh())
        if not scene.behind_the_screen:
            return dice.throw(formula, scene.fight.dice("table", purpose))
        thrown = scene.table.screen.thrown
        thrown[purpose] = thrown.get(purpose, 0) + 1
        return dice.throw(formula, dice.Dice(scene.fight.seed, "screen", purpose, thrown[purpose]))

    def fresh(self) -> dice.Dice:
        self.scene.table.rolls += 1
        return dice.Dice(self.scene.entropy, self.scene.table.rolls)

    def hit_points(self, formula: dice.Formula) -> int:
        points = dice.total(self.roll(formula, "hit points"))
        if points < 1 and not any(term.sides for term in formula):
            raise Refusal("hp must be at least 1.")
        return min(limits.NUMBER, max(1, points))
