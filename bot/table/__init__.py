"""A table: its state, and everything that one input does to it. No I/O."""
