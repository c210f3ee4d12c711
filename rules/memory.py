"""What a system remembers of a fight. Each declares its own, in its own file."""

from typing import Annotated, Any, ClassVar, Self, TypeVar

import msgspec
from msgspec import Meta, Struct

from rules import limits

T = TypeVar("T")

# These are checked whenever a fight is read, so they lie beyond anything that play can reach.
_MANY = Meta(max_length=4 * limits.COMBATANTS * limits.TURNS)
Key = Annotated[str, Meta(max_length=30)]
Several = Annotated[list[T], _MANY]
ByKey = Annotated[dict[Key, T], _MANY]


class Memory(Struct):
    """It is stored, undone and exported with the fight. Give each field a default and bounds."""

    # Fields that every turn sets anew, so that undoing an earlier turn leaves them be.
    latest: ClassVar[tuple[str, ...]] = ()

    def in_a_new_round(self) -> Self:
        return self

    def set_aside(self) -> Self | None:
        """What outlasts a change of system, in case the fight takes this one up again."""
        return None

    def creatures(self) -> list[int]:
        """Those it names who must be in the fight, for an import to check."""
        return []


# By system. Declaring a `System` enters its kind here.
KINDS: dict[str, type[Memory]] = {}


def typed(stored: dict[str, Any], in_play: str) -> dict[str, Memory]:
    """From JSON, whose reader cannot know the systems. The one in play always has its memory."""
    memories = {}
    for system, memory in stored.items():
        if isinstance(memory, Memory):
            memories[system] = memory
        elif system in KINDS:
            memories[system] = msgspec.convert(memory, KINDS[system], strict=False)
        else:
            raise ValueError("it holds the memory of an unknown system")
    if in_play not in memories and in_play in KINDS:
        memories[in_play] = KINDS[in_play]()
    return memories
