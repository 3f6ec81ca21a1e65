"""Financial statements, known by their rows, and the standard items that those rows hold.

The items, their wordings and the marks of each standard are the TOML files in `data`.
"""
