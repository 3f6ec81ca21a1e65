"""A table as a grid, as text, as HTML and as a DataFrame."""
