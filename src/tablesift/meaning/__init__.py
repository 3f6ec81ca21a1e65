"""What a grid means, whatever format held it: header levels, numbers, captions and units."""

from tablesift.meaning.interpretation import interpret

__all__ = ["interpret"]
