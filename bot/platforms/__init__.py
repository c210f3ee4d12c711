"""Telegram, Matrix and the terminal. Nothing platform-shaped gets past this package."""
