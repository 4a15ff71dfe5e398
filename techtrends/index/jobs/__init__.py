"""The shelf of jobs: parts like those of comments, one for each year, with more fields."""
