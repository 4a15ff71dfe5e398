"""Sources, the polite fetcher and file readers."""
