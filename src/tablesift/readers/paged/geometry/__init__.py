"""A page as plain data, and the lines, phrases and zones of its text."""
