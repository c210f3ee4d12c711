"""Stepping out of a fight, and coming back."""

from bot.features.absences import commands, detours, returns
