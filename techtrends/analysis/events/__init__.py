"""Business events in titles and leads, each with the company it is about."""
