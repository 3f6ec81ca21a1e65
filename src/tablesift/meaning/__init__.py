"""What a grid means, whatever format held it: header levels, numbers, captions and units."""
