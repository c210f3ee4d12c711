"""The chat side: commands, views, storage and the platforms."""
