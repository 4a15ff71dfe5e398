"""What a site says of one post or comment, read alike from its API, an archive or a dump."""
