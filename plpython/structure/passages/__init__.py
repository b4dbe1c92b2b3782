"""Cuts a body into the paragraphs, list items and rows that are compared."""
