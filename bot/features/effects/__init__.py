"""Effects, and how long they last."""

from bot.features.effects import commands, menus
