"""The index file: its format, and documents in and out of it."""
