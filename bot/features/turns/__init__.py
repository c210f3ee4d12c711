"""The order of play: opening rolls, and claiming and ending turns."""
