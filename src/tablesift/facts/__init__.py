"""Facts in running text: the wordings that name them, and the figures, ticks and names that answer."""
