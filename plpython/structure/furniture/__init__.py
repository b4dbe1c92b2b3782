"""Finds what typesetting prints around the text: line numbers, page numbers, heads and feet."""
