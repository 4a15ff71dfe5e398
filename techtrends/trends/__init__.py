"""Series, popularity, topics and rising terms."""
