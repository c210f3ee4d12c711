"""Opening, setting up and ending a fight."""

from bot.features.setup import commands, menus, settings_menus
