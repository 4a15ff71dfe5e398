"""Joining what posts report into one record for each real event."""
