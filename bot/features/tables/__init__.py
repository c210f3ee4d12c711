"""Who runs a table, and erasing one."""

from bot.features.tables import commands
