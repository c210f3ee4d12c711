"""/count: legendary actions, and whatever else is kept as a number."""

from bot.features.counters import commands, menus, turns
