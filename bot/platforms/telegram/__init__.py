"""Telegram, on python-telegram-bot’s `Bot`, with our own loop and transport."""
