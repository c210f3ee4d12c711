"""The rolls of those at 0 hit points, and the GM's verdict."""

from bot.features.health.dying import card, playing, wording
