"""A GM's bestiary: each block that they paste is kept, so that its name is enough next time."""

from bot.features.monsters import commands, menus, pasting
