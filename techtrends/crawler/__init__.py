"""Sources, the polite fetcher and crawl rounds."""
