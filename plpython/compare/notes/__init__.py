"""Compares footnotes and endnotes as a stream of their own."""
