"""Sharing one process among the questions of a server, for the web and for agents alike."""
