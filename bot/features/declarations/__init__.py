"""Turns that are declared ahead: for once, or as a standing order."""

from bot.features.declarations import card, commands, menus, orders, playing, wording
