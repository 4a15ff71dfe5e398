"""The questions that readers' activity answers."""
