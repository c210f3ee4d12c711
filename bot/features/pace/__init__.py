"""Keeping a slow fight moving: quiet hours, nudges and pauses."""

from bot.features.pace import card, commands, menus
