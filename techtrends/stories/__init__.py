"""Same-event clustering."""
