"""Creatures as people describe or paste them."""
