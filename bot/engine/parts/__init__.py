"""What a `Scene` can do, one job to a module. The scene holds all their state."""
