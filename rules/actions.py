"""What a creature does with its turn, whether that was typed, tapped or declared ahead.

An action is stored, so it names creatures by their keys, which no renaming changes.
"""

from typing import Annotated

from msgspec import Meta, Struct

from rules.amounts import Twist
from rules.attacks import Attack, Riders
from rules.places.map import Spot


class Named(Struct, frozen=True, tag=True):
    """These creatures."""

    keys: tuple[str, ...]


class Area(Struct, frozen=True, omit_defaults=True, tag=True):
    """Whoever is then in a place, or within so many feet of some cells."""

    where: Spot
    feet: Annotated[int, Meta(ge=0)] = 0


class FirstStanding(Struct, frozen=True, omit_defaults=True, tag=True):
    """The first of these who stands; and then, if it says so, any enemy that the dice pick."""

    keys: tuple[str, ...] = ()
    or_any: bool = False
    # Those among whom the dice pick, if not all.
    among: tuple[str, ...] = ()


# `rules.targets` finds them, when the action is played.
Targets = Named | Area | FirstStanding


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
    # It was declared by its name alone, and so has whatever numbers that has by then.
    recalled: bool = False


class Walk(Struct, frozen=True, omit_defaults=True, tag=True):
    """A move on the map: to cells, to a place, or beside the nearest of some creatures."""

    to: Spot | Named
    # It provokes no attack.
    safely: bool = False
    # Of those who share the turn, the ones who go, if not all.
    only: tuple[str, ...] = ()


Action = Strike | Walk
