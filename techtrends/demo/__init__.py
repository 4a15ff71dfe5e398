"""A small made-up corpus, for seeing every page without collecting anything."""
