"""Switches: statements that someone left one technology for another."""
