"""The card: what it shows and offers, and its life in the chat."""
