"""The GM's own picture. The fight holds only its id, so no undo step or export copies it."""

from hashlib import blake2b

from bot.chat import Want
from bot.engine.scene import Scene


def take(scene: Scene, path: str = "") -> str | None:
    """Have the picture that came with the command stored, if one did. A terminal has a path."""
    if (scaled := scene.need(Want.PICTURE, path)) is None:
        return None
    id = blake2b(scaled, digest_size=8).hexdigest()
    scene.outcome.backdrop = id, scaled
    return id
