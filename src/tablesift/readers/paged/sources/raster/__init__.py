"""The text and the rulings of pictures, by OCR. Its libraries are loaded only when a picture must be examined."""
