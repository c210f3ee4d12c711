"""The second half of a step: all that is said of an input, apart from the card and menus."""
