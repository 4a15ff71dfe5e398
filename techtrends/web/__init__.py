"""The JSON API, the pages and the response cache."""
