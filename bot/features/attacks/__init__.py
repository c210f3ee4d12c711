"""/hit: attacks, their damage, and remembering them."""

from bot.features.attacks import card, commands, menus
