"""The questions that the API and the command line both ask, answered from snapshot and store."""
