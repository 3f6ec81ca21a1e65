"""Text and words, with no notion of a table. It imports nothing else of ours."""
