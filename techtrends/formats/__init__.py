"""Readers and writers of files, and of the records that sites hand out."""
