"""The dice that commands throw. Those for the order of play are thrown by the rules.

A roll is fixed by the secret seed, its roller, its purpose, and how many such rolls that roller has
made. So nothing that someone else does can change it, and an undo gives it back as it was.
"""

from dataclasses import dataclass
from hashlib import blake2b
from typing import TYPE_CHECKING

from bot.engine import rollers, work
from bot.text.spans import Refusal
from bot.text.tokens import fold
from rules import dice, limits
from rules.creatures import Creature, Side

if TYPE_CHECKING:
    from bot.engine.scene import Scene

_HIT_POINTS = "hit points"
# Of the counts that go by a typed name, and of dice that were used up.
_REMEMBERED = 200


@dataclass(slots=True)
class TableDice:
    scene: "Scene"

    def roll(
        self, formula: dice.Formula, purpose: str, by: Creature | None = None
    ) -> list[dice.Throw]:
        """The speaker's roll, or else that creature's whoever speaks. Check all else first."""
        if not dice.has_dice(formula):
            return dice.throw(formula, dice.Dice())
        self.scene.work += work.A_DIE * sum(t.count for t in dice.parts(formula) if t.sides)
        return dice.throw(formula, self.take(purpose, by))

    def take(self, purpose: str, by: Creature | None = None) -> dice.Dice:
        """The dice for one roll. A creature's are thrown in the open, even from a private chat."""
        scene, table = self.scene, self.scene.table
        rollers.recognise(table)
        self.count_as_a_roll()
        # Secret rolls are counted apart, so that they never shift a public one.
        secret = scene.behind_the_screen and not by
        counts = table.screen.thrown if secret else table.game.thrown
        key = f"{purpose}:{scene.fight.dice_of(by.id) if by else self._speaker()}"
        counts[key] = counts.get(key, 0) + 1
        if purpose.startswith(_HIT_POINTS) and len(counts) > _REMEMBERED:
            del counts[next(old for old in counts if old.startswith(_HIT_POINTS))]
        where = "screen" if secret else 0
        scene.savepoints.loose.add(name := f"{where} {key}")
        made = counts.get(key, 1) + table.used_up.get(name, 0)
        return dice.Dice(scene.fight.seed or self._between_fights(), where, key, made)

    def hit_points(self, formula: dice.Formula, name: str = "", side: Side = Side.FOES) -> int:
        """They go by name, so no other creature can come by them after an undo."""
        if not dice.has_dice(formula) and dice.bounds(formula)[0] < 1:
            raise Refusal("hp must be at least 1.")
        points = dice.total(self.roll(formula, f"{_HIT_POINTS} {side} {fold(name)}"))
        return min(limits.NUMBER, max(1, points))

    def fresh(self) -> dice.Dice:
        """For a roll that changes nothing in the fight, and that no undo takes back."""
        self.scene.savepoints.threw_fresh = True
        scene, table = self.scene, self.scene.table
        scene.savepoints.unkept = True
        member = table.member(scene.user)
        if scene.input.private:
            member.private_rolls += 1
            return dice.Dice(scene.entropy, "private", scene.user, member.private_rolls)
        if self._speaker() == scene.user:
            member.rolls += 1
            return dice.Dice(scene.entropy, scene.user, member.rolls)
        table.rolls += 1
        return dice.Dice(scene.entropy, table.rolls)

    def count_as_a_roll(self) -> None:
        """What this command does will stand if a later one is refused; only the GM can undo it."""
        self.scene.rolled = self.scene.savepoints.unkept = True

    def use_up(self, loose: set[str]) -> None:
        """Dice thrown for a command that was then refused. The refusal may have told of them."""
        table = self.scene.table
        used = table.used_up | {name: table.used_up.get(name, 0) + 1 for name in sorted(loose)}
        table.used_up = dict(list(used.items())[-_REMEMBERED:])

    def _speaker(self) -> str:
        """The table's own dice are its first GM's."""
        user = self.scene.user
        return "table" if user == next(iter(self.scene.table.gms), None) else user

    def _between_fights(self) -> str:
        table = self.scene.table
        table.seed = table.seed or blake2b(self.scene.entropy.encode(), digest_size=16).hexdigest()
        return f"{table.seed} {table.fights}"
