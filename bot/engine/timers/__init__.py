"""Reminders, rolls for the late, and deadlines."""
