"""/roll."""

from bot.features.dice import commands
