"""The way in: from a platform's input to a commit."""
