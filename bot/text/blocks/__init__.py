"""Stat blocks, from text to the values of `model`. `pastes` reads a message, and `books` a file.

Both go through `documents` and `records` for JSON and YAML, or `splitting` and `printed` for text.
Nothing is guessed: what is not read is named in the block, and an action says if it has `more`.
"""
