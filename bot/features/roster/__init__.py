"""Who is in the fight: the party, foes, and saved encounters."""

from bot.features.roster import foes, menus, party, saves
