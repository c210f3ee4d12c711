"""A failed save, kept behind the screen while Legendary Resistance could still undo it."""

from msgspec import Struct


class Failure(Struct, frozen=True, omit_defaults=True):
    # Tells it from the creature's others, on a button.
    number: int
    # The attack's name, or else its save.
    cause: str
    # What a success would have dealt.
    damage: int = 0
    # What the failure cost beyond that: hit points, or else damage in a running total.
    points: int = 0
    temp: int = 0
    killed: bool = False
    # The effects that it left, by name; and as JSON, those that it ended or replaced.
    gained: tuple[str, ...] = ()
    lost: str = "[]"
