"""Joining the stories of one running affair into a saga."""
