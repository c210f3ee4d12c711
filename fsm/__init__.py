"""The state machine: one chart for each system, and the runner that alone assigns state."""
