"""Opening, setting up and ending a fight."""

from bot.features.setup import card, commands, menus, settings_menus
