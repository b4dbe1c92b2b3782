"""One grammar each for labels, references, numbers, dates and cells."""
