"""Works the queue."""
