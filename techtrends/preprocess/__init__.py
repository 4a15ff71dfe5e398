"""Canonical URLs, extraction, tokens and fingerprints."""
