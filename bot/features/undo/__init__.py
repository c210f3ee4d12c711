"""/undo and /redo."""

from bot.features.undo import card, commands
