"""The monthly "Who is hiring?" threads, and what their jobs say."""
