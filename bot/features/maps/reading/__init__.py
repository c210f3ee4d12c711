"""What people type about a map: cells, a layout, and a move."""
