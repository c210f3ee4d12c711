"""A table as a file."""

from bot.features.transfer import commands
