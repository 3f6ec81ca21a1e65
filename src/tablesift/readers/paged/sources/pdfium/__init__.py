"""The text and the drawing of PDF pages, through PDFium."""
