"""How alike two tables or two columns are, by their words."""
