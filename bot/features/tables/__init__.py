"""Who runs a table, and erasing one."""
