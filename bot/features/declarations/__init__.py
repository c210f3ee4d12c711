"""Turns that are declared ahead."""

from bot.features.declarations import card, commands, playing
