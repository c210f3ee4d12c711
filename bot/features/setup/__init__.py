"""Opening, setting up and ending a fight."""
