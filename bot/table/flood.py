"""Slows one member's flood of commands, and no one else."""

from bot.table.scene import Scene

BURST = 80
SECONDS_A_COMMAND = 5


def excess(scene: Scene) -> int:
    """Count this command: 0 if it is allowed, 1 for the first too many, 2 for any after."""
    if not scene.input.metered or scene.is_gm or scene.user not in scene.table.members:
        return 0
    member = scene.table.members[scene.user]
    count, at = member.busy
    count = max(0.0, count - max(0.0, scene.now - at) / SECONDS_A_COMMAND)
    if count > BURST + 1:
        return 2
    # The penalty for the first too many keeps the warnings a minute apart.
    member.busy = (count + 1 if count <= BURST else BURST + 13, scene.now)
    return int(count > BURST)


def forgive_the_others(scene: Scene) -> None:
    """Play has moved on, so a fast table is never mistaken for a flood."""
    for user, member in scene.table.members.items():
        if user != scene.user:
            member.busy = (0, 0)
