"""The dice that commands throw. Those for the order of play are thrown by the rules.

A roll is fixed by the secret seed, its roller, its purpose, and how many such rolls that roller has
made. So nothing that someone else does can change it, and an undo gives it back as it was.
"""

from hashlib import blake2b

from bot.engine import rollers, work
from bot.engine.events import Thrown, ThrownAside
from bot.engine.scene import Scene
from bot.text.spans import Refusal
from bot.text.tokens import fold
from rules import dice, limits
from rules.creatures import Creature, Side
from rules.events import Rolled

_HIT_POINTS = "hit points"
# Of the counts that go by a typed name, and of dice that were used up.
_REMEMBERED = 200


def roll(
    scene: Scene, formula: dice.Formula, purpose: str, by: Creature | None = None
) -> list[dice.Throw]:
    """The speaker's roll, or else that creature's whoever speaks. Check all else first."""
    if not dice.has_dice(formula):
        return dice.throw(formula, dice.Dice())
    scene.outcome.work += work.A_DIE * sum(t.count for t in dice.parts(formula) if t.sides)
    return dice.throw(formula, take(scene, purpose, by))


def take(scene: Scene, purpose: str, by: Creature | None = None) -> dice.Dice:
    """The dice for one roll. A creature's are thrown in the open, even from a private chat."""
    table = scene.table
    rollers.recognise(table)
    # Secret rolls are counted apart, so that they never shift a public one.
    secret = scene.behind_the_screen and not by
    counts = table.screen.thrown if secret else table.game.thrown
    key = f"{purpose}:{scene.fight.dice_of(by.id) if by else _speaker(scene)}"
    counts[key] = counts.get(key, 0) + 1
    if purpose.startswith(_HIT_POINTS) and len(counts) > _REMEMBERED:
        del counts[next(old for old in counts if old.startswith(_HIT_POINTS))]
    where = "screen" if secret else 0
    scene.record(Thrown(name := f"{where} {key}"))
    made = counts.get(key, 1) + table.used_up.get(name, 0)
    return dice.Dice(scene.fight.seed or _between_fights(scene), where, key, made)


def hit_points(scene: Scene, formula: dice.Formula, name: str = "", side: Side = Side.FOES) -> int:
    """They go by name, so no other creature can come by them after an undo."""
    if not dice.has_dice(formula) and dice.bounds(formula)[0] < 1:
        raise Refusal("hp must be at least 1.")
    points = dice.total(roll(scene, formula, f"{_HIT_POINTS} {side} {fold(name)}"))
    return min(limits.NUMBER, max(1, points))


def fresh(scene: Scene) -> dice.Dice:
    """For a roll that changes nothing in the fight, and that no undo takes back."""
    scene.record(ThrownAside())
    table = scene.table
    member = table.member(scene.user)
    if scene.input.private:
        member.private_rolls += 1
        return dice.Dice(scene.entropy, "private", scene.user, member.private_rolls)
    if _speaker(scene) == scene.user:
        member.rolls += 1
        return dice.Dice(scene.entropy, scene.user, member.rolls)
    table.rolls += 1
    return dice.Dice(scene.entropy, table.rolls)


def count_as_a_roll(scene: Scene) -> None:
    """What this command does will stand if a later one is refused; only the GM can undo it."""
    scene.record(Rolled())


def use_up(scene: Scene, loose: set[str]) -> None:
    """Dice thrown for a command that was then refused. The refusal may have told of them."""
    table = scene.table
    used = table.used_up | {name: table.used_up.get(name, 0) + 1 for name in sorted(loose)}
    table.used_up = dict(list(used.items())[-_REMEMBERED:])


def _speaker(scene: Scene) -> str:
    """The table's own dice are its first GM's."""
    user = scene.user
    return "table" if user == next(iter(scene.table.gms), None) else user


def _between_fights(scene: Scene) -> str:
    table = scene.table
    table.seed = table.seed or blake2b(scene.entropy.encode(), digest_size=16).hexdigest()
    return f"{table.seed} {table.fights}"
