"""The pages of the menus."""
