"""What a site says of one post, read alike from its API, an archive or a dump."""
