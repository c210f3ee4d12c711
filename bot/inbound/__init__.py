"""From an input to its commit: the engine, with every feature, joined to the store."""

import bot.commands.loaded  # noqa: F401
