"""Build, update, schedule and workers."""
