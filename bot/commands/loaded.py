"""Importing a module declares its commands."""

import bot.features.attacks.commands
import bot.features.attacks.menus
import bot.features.counters.commands
import bot.features.counters.menus
import bot.features.declarations.commands
import bot.features.dice.commands
import bot.features.effects.commands
import bot.features.effects.menus
import bot.features.health.commands
import bot.features.health.menus
import bot.features.help.commands
import bot.features.log.commands
import bot.features.pace.commands
import bot.features.pace.menus
import bot.features.roster.foes
import bot.features.roster.menus
import bot.features.roster.party
import bot.features.roster.saves
import bot.features.setup.commands
import bot.features.setup.menus
import bot.features.setup.settings_menus
import bot.features.status.commands
import bot.features.status.menus
import bot.features.tables.commands
import bot.features.transfer.commands
import bot.features.turns.answers
import bot.features.turns.commands
import bot.features.turns.explaining
import bot.features.turns.menus
import bot.features.turns.rolls
import bot.features.undo.commands  # noqa: F401
