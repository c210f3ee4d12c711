"""/roll."""
