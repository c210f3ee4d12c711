"""Who is speaking, whom they may speak for, and whom their words name."""
