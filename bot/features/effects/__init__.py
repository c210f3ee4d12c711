"""Effects, and how long they last."""

from bot.features.effects import card, commands, menus, upkeep, wording
