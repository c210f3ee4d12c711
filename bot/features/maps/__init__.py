"""A map that players move themselves on: named places, or a grid with a picture."""

from bot.features.maps import aiming, card, commands, menus, showing
