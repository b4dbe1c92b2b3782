"""Options, look-ups and output that several commands share."""
