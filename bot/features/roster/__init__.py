"""Who is in the fight: the party, foes, and saved encounters."""
