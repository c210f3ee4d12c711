"""/hit and /check: attacks, saving throws, their damage and their effects."""

from bot.features.attacks import card, commands, menus
