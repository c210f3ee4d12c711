"""What any program needs: settings, logs, metrics and background tasks."""
