"""Whom the speaker may speak for."""

from bot.chat import Access, Want
from bot.engine.scene import Scene
from bot.text.spans import Refusal
from rules.creatures import Creature, Side


class NotTheirs(Refusal):
    """Another player has that character."""


def own_party(scene: Scene) -> list[Creature]:
    user = scene.user
    return [c for c in scene.fight.present(Side.PARTY) if c.owner == user]


def has_a_seat(scene: Scene) -> bool:
    return scene.is_gm or bool(own_party(scene))


def is_trusted(scene: Scene) -> bool:
    """Under trust=on, a player may hurt, heal and mark anyone. An onlooker is no player."""
    return scene.table.game.settings.trust and bool(own_party(scene))


def owns(scene: Scene, creature: Creature) -> bool:
    """The GM owns the foes, and whoever has no player."""
    return creature.owner == scene.user if creature.owner else scene.is_gm


def must_control(scene: Scene, creatures: list[Creature]) -> None:
    other = None if scene.is_gm else next((c for c in creatures if not owns(scene, c)), None)
    if other and other.owner:
        player = scene.table.name_of(other.owner)
        raise NotTheirs("{who} is played by {player}, not by you.", who=other.name, player=player)
    if other:
        raise Refusal("{who} is played by the GM, not by you.", who=other.name)


def access(scene: Scene, user: str) -> Access:
    """What the group lets someone do just now."""
    if user == scene.user:
        return Access.READS if scene.input.muted else Access.POSTS
    found: Access = scene.need(Want.ACCESS, user)
    return found
