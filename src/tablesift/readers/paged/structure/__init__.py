"""The columns, rows and spans of a region that is taken for a table."""
