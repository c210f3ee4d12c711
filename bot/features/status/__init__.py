"""The card on demand, and the GM's menu."""

from bot.features.status import commands, menus
