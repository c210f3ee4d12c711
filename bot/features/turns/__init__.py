"""The order of play: opening rolls, and claiming and ending turns."""

from bot.features.turns import answers, card, commands, explaining, menus, reading, rolls
