"""The dataset as the app shows it: its rows, where each figure is printed, and what the user says of it."""
