"""Effects, and how long they last."""
