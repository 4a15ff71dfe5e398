"""Indexing comments, in parts that are written once and then only patched."""
