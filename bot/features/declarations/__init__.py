"""Turns that are declared ahead."""
