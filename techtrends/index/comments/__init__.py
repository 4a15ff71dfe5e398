"""The shelf of comments: immutable parts, and a catalogue that names them."""
