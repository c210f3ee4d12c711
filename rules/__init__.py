"""The game: who fights, the dice, and each initiative system. No chat, clock or wording."""
