"""Where a page's tables are, and why other regions are none."""
