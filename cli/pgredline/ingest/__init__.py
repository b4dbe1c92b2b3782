"""Stores files as versions, one at a time or in bulk."""
