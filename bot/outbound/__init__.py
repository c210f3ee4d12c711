"""The way out: from a table's outbox to its chat."""
