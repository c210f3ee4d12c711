"""The first half of a step: whether an input is heard, what it means, and obeying it."""
