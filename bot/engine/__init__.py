"""An input's way to its outcome: rights, undo, cards, menus and timers. Pure: no I/O."""
