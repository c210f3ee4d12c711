"""The chat side: commands, views, storage and the platforms."""

from bot import _released

_released.forward_old_paths()
