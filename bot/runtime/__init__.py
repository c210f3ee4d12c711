"""The process: its workers and its web server."""
