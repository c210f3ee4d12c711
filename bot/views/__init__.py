"""What people read. Views return neutral text and choices; each platform escapes for itself."""
