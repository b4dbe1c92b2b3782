"""What a change means to an analyst: its category, its figures, and whether it folds."""
