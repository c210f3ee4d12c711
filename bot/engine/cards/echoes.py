"""What the chat already shows of a move. Where every event is dear, it is not told twice."""

from bot.engine.cards.choices import Controls
from bot.engine.scene import Scene
from bot.engine.state import Card
from bot.text.spans import Text
from rules.events import TurnBegan


def upshots(scene: Scene) -> list[Text]:
    """What the speaker's finished menus now say."""
    posts = scene.outcome.posts if scene.input.frugal else []
    return [post.upshot for post in posts if post.upshot and post.to == scene.input.private]


def can_wait(scene: Scene, card: Card, awaited: list[str], controls: Controls) -> bool:
    """Whether an edit only repeats the chat. `card` is as it was before the move."""
    is_the_same_turn = card.for_a_turn and card.awaited == awaited
    return is_the_same_turn and _is_all_shown(scene) and _asks_the_same(card, controls)


def _is_all_shown(scene: Scene) -> bool:
    outcome = scene.outcome
    shown = [post.upshot or post.text for post in outcome.posts if not post.to]
    if scene.tapped:
        # A claim is the reaction under the card.
        shown += [line.text for e, line in outcome.events if line and isinstance(e, TurnBegan)]
    return bool(outcome.lines) and all(line.text in shown for line in outcome.lines)


def _asks_the_same(card: Card, controls: Controls) -> bool:
    """Each reaction for the next move means what it did, and no number has lost its meaning."""
    seeded = ["@" + r.emoji.replace("\ufe0f", "") for r in controls.reactions if r.seeded]
    numbers = [key for key in card.offers if key.endswith("\u20e3")]
    return all(card.offers.get(key) == controls.meanings.get(key) for key in seeded + numbers)
