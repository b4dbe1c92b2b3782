"""Decides which passages of the two versions answer to which."""
