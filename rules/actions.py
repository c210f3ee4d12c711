"""What a creature does with its turn, whether that was typed, tapped or declared ahead.

An action is stored, so it names creatures by their keys, which no renaming changes.
"""

from msgspec import Struct

from rules.amounts import Twist
from rules.attacks import Attack, Riders


class Named(Struct, frozen=True, tag=True):
    """These creatures."""

    keys: tuple[str, ...]


# `rules.targets` finds them, when the action is played.
Targets = Named


class Strike(Struct, frozen=True, omit_defaults=True, tag=True):
    """An attack, whom it is aimed at, and what holds for this time only."""

    attack: Attack
    targets: Targets
    edge: int = 0
    times: int = 1
    twist: Twist = Twist()
    # Everyone who shares the turn makes it, and not only the first of them.
    each: bool = False
    magic: bool = False
    effects: Riders = ()


Action = Strike
