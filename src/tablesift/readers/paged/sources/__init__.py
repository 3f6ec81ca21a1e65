"""Where pages come from. Each source gives the same `Page`."""
