"""Finds the tables you need in PDF, Word, Excel and HTML documents and delivers them whole."""

__version__ = "0.1.0"
