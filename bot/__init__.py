"""The chat side: commands, views, storage and the platforms."""

from bot import _released

__all__: list[str] = []

_released.forward_old_paths()
