"""Boxes of text read: by rapidocr's model, and by Tesseract where the page is in Cyrillic."""
