"""Keeping a slow fight moving: absences, quiet hours, nudges and pauses."""
