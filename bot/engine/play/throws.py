"""The dice that commands throw, and taking note of those that the rules have thrown."""

from bot.engine.events import Thrown, ThrownAside
from bot.engine.play import work
from bot.engine.scene import Scene
from bot.text.spans import Refusal
from bot.text.tokens import fold
from rules import dice, limits
from rules.creatures import Creature, Side
from rules.events import Rolled
from rules.fight import Fight

_HIT_POINTS = "hit points"
# Of the counts that go by a typed name or a user's.
_REMEMBERED = 200
_CROWDED = 4 * limits.COMBATANTS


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
    secret = scene.table.screen.thrown if scene.behind_the_screen and not by else None
    source = scene.fight.dice(purpose, by or _speaker(scene), secret)
    if secret is not None:
        scene.record(Thrown(f"screen {purpose}:{_speaker(scene)}", secret=True))
    take_note(scene)
    return source


def take_note(scene: Scene) -> None:
    """Of the dice that have fallen in the open. Only the GM can undo a step in which any did."""
    fell, scene.fight.fell = scene.fight.fell, []
    for name in fell:
        scene.record(Thrown(name))
    if fell and len(scene.fight.thrown) > _CROWDED:
        _forget_the_departed(scene.fight)


def _forget_the_departed(fight: Fight) -> None:
    here = {c.key for c in fight.creatures}
    for name in fight.lasting_counts():
        if (roller := name.partition(":")[2]).startswith(Side.FOES) and roller not in here:
            del fight.thrown[name]


def hit_points(scene: Scene, formula: dice.Formula, name: str = "", side: Side = Side.FOES) -> int:
    """They go by name, so no other creature can come by them after an undo."""
    if not dice.has_dice(formula) and dice.bounds(formula)[0] < 1:
        raise Refusal("hp must be at least 1.")
    points = dice.total(roll(scene, formula, f"{_HIT_POINTS} {side} {fold(name)}"))
    for counts in (scene.fight.thrown, scene.table.screen.thrown):
        if len(counts) > _REMEMBERED:
            for old in [name for name in counts if _HIT_POINTS in name][:-_REMEMBERED]:
                del counts[old]
    return min(limits.NUMBER, max(1, points))


def fresh(scene: Scene) -> dice.Dice:
    """For a roll that changes nothing in the fight, and that no undo takes back."""
    scene.record(ThrownAside())
    if scene.input.private:
        roller = ["private", scene.user]
    else:
        roller = [scene.user] if _speaker(scene) == scene.user else []
    # The entropy is fresh but in a seeded run, where the count keeps each one's rolls apart.
    counts, name = scene.table.thrown_aside, " ".join(roller)
    counts[name] = counts.pop(name, 0) + 1
    if len(counts) > _REMEMBERED:
        del counts[next(iter(counts))]
    return dice.Dice(scene.entropy, *roller, counts[name])


def count_as_a_roll(scene: Scene) -> None:
    """What this command does will stand if a later one is refused; only the GM can undo it."""
    scene.record(Rolled())


def use_up(scene: Scene, loose: list[Thrown]) -> None:
    """Dice thrown for a command that was then refused. The refusal may have told of them."""
    for roll in loose:
        counts = scene.table.screen.thrown if roll.secret else scene.fight.thrown
        counts[roll.name] = counts.get(roll.name, 0) + 1


def _speaker(scene: Scene) -> str:
    """The table's own dice are its first GM's."""
    user = scene.user
    return "table" if user == next(iter(scene.table.gms), None) else user
