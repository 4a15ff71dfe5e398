"""One module per source, behind the interface in `base`."""
