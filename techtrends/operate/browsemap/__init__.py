"""Getting readers' activity in."""
