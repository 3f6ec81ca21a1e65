"""From an example of a table to a rule that takes the same table from every document."""
