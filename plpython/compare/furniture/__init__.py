"""Compares the furniture of two versions."""
