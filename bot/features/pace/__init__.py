"""Keeping a slow fight moving: absences, quiet hours, nudges and pauses."""

from bot.features.pace import commands, menus
