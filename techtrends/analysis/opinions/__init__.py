"""Praise and complaints: the sentences of comments that judge a subject."""
