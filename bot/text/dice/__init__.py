"""Dice notation: reading it, and showing how a roll fell."""
