"""Seeded documents whose tables are known, and the PDF reader's score on them. See `python -m tests.typeset -h`."""
