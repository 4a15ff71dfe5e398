"""The stage that counts readers' activity into browsemaps."""
