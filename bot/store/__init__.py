"""Everything that is kept, in Redis. docs/storage.md gives the layout."""
