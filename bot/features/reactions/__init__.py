"""Reactions that the bot settles within an attack."""

from bot.features.reactions import commands, wording
