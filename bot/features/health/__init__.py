"""Hit points, armour, dying and death."""
