"""/log."""

from bot.features.log import commands
