"""Readers of the files that people import, recognised by content."""
