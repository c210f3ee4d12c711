"""From an input to its commit: the engine, with every feature, joined to the store."""

import bot.features
