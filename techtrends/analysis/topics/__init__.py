"""The list of technologies, and finding each in its own sense."""
