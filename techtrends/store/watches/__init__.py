"""Watches, what they have told, and the outbox."""
