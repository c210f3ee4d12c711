"""Matrix, on matrix-nio, with encrypted rooms and a sync loop of our own."""
