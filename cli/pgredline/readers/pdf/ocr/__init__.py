"""Recognizes the text in pictures of pages."""
