"""Many documents at once: sources, worker processes, statuses and resuming."""
