"""Menus and questions, each for one person."""
