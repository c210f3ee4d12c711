"""Slows one member's flood of commands, and no one else."""

from bot.engine.scene import Scene

BURST = 80
SECONDS_A_COMMAND = 5


def excess(scene: Scene) -> int:
    """Count this command: 0 if it is allowed, 1 for the first too many, 2 for any after."""
    if not _is_metered(scene):
        return 0
    count = _count(scene)
    if count > BURST + 1:
        return 2
    # The penalty for the first too many keeps the warnings a minute apart.
    _set(scene, count + (not scene.is_gm) if count <= BURST else BURST + 13)
    return int(count > BURST)


def charge(scene: Scene, moves: int) -> None:
    """A dear message counts for more. That alone can slow a GM."""
    if moves and _is_metered(scene) and (count := _count(scene)) <= BURST:
        _set(scene, min(BURST + 1, count + moves))


def forgive_the_others(scene: Scene) -> None:
    """Play has moved on, so a fast table is never mistaken for a flood."""
    for user, member in scene.table.members.items():
        if user != scene.user:
            member.busy = (0, 0)


def _is_metered(scene: Scene) -> bool:
    return scene.input.metered and scene.user in scene.table.members


def _count(scene: Scene) -> float:
    count, at = scene.table.members[scene.user].busy
    return max(0.0, count - max(0.0, scene.now - at) / SECONDS_A_COMMAND)


def _set(scene: Scene, count: float) -> None:
    scene.table.members[scene.user].busy = (count, scene.now) if count else (0, 0)
