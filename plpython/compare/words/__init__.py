"""Finds the word-level edits between two paired texts."""
