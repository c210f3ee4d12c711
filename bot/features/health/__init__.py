"""Hit points, armour, dying and death."""

from bot.features.health import commands, dying, life, menus
