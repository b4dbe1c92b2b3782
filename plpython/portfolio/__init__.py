"""The integers that stand for a clause or an edit across documents."""
