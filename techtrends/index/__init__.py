"""Snapshots: inverted index, LSI, embeddings, query language and ranking."""
