"""Sets two amendments of one base version side by side."""
