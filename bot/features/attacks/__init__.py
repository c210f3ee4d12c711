"""/hit: attacks, their damage, and remembering them."""
