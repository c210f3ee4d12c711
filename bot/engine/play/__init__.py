"""Playing on in a fight: its chart, its dice, where it stands, and what that costs."""
