"""Companies and business events."""
