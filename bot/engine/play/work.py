"""What an input has cost so far: counted and not timed, so that it comes out the same each time.

A unit is about a microsecond. Only what the speaker may see is counted, so that no refusal for
cost can tell of a secret.
"""

from bot.chat import Post
from bot.engine.scene import Scene
from bot.text.spans import size
from rules.fight import Fight

# Past this, no further command of a message is begun.
BUDGET = 25_000
A_MOVE = 2_000
A_LINE = 60
A_DIE = 2
ODDS_OF_AN_ENTRY = 400


def of_a_look(fight: Fight) -> int:
    """The chart's guards look over every creature, and some over every number."""
    return 40 + len(fight.creatures) + len(fight.numbers)


def so_far(scene: Scene) -> int:
    said = sum(_of_a_post(scene, post) for post in scene.outcome.posts)
    return scene.outcome.work + A_LINE * len(scene.outcome.lines) + said


def is_spent(scene: Scene) -> bool:
    return so_far(scene) > BUDGET


def in_moves(scene: Scene) -> int:
    """How much dearer this input was than any must be, at a table of this size."""
    return max(0, so_far(scene) - 6 * of_a_look(scene.fight)) // A_MOVE


def _of_a_post(scene: Scene, post: Post) -> int:
    if post.to and not scene.input.private:
        return 5 * of_a_look(scene.fight) if post.file else 0
    return (len(post.file[1]) // 20 if post.file else 0) + size(post.text) // 3
