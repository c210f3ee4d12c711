"""/count: legendary actions, and whatever else is kept as a number."""
