"""How the bot explains itself."""

from bot.features.help import commands, greeting
