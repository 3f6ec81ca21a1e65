"""A scanner for the drawn PDFs of the tests, and what can happen to a page on its way through."""

import time

import numpy as np
from pdfs import HEADER, Pdf
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tablesift.core import pulse
from tablesift.readers.paged import render_page

SUMMED = [
    HEADER,
    ["Cash", "11,100.07", "2,200.50"],
    ["Stock", "310.25", "(45.00)"],
    ["Land", "78,664.10", "90,553.38"],
    ["Patents", "5,021.99", "4,877.61"],
    ["Total", "95,096.41", "97,586.49"],
]


def draw_statement(path, rows=SUMMED):
    pdf = Pdf(path)
    pdf.text(60, 110, "Table 1. Assets of the group", bold=True)
    pdf.grid(120, rows)
    return pdf


def scan(pdf, dpi=150, page=1, skew=0.0):
    image = render_page(pdf.path, page, scale=dpi / 72)
    return image.rotate(skew, Image.Resampling.BICUBIC, fillcolor="white").filter(ImageFilter.GaussianBlur(0.4))


def noisy(image, strength=8):
    pixels = np.asarray(image, np.float32) * 0.92
    pixels += strength * np.random.default_rng(1).standard_normal(pixels.shape)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def sealed(image, x, y, colour=(230, 60, 70)):
    """`x` and `y` are in points."""
    ink, unit = Image.new("RGB", image.size, "white"), image.width / 595
    pen = ImageDraw.Draw(ink)
    pen.circle((x * unit, y * unit), 55 * unit, outline=colour, width=round(3 * unit))
    pen.regular_polygon((x * unit, y * unit, 16 * unit), 5, fill=colour)
    return ImageChops.multiply(image, ink)


def save_as_pdf(images, path, dpi=150):
    images[0].save(path, "PDF", resolution=dpi, save_all=True, append_images=images[1:], quality=70)
    return path


def scanned_report(folder, pages, name="scan.pdf"):
    """A different small table on each page."""
    pdf = Pdf(folder / "drawn")
    for number in range(1, pages + 1):
        pdf.text(60, 110, f"Region {'ABCDEFGH'[number - 1]}", bold=True)
        pdf.grid(120, [HEADER, ["Cash", f"{number},100.00", "2,200.50"]])
        pdf.text(60, 200, "The figures were audited.")
        pdf.canvas.showPage()
    pdf.save()
    path = save_as_pdf([scan(pdf, 110, page) for page in range(1, pages + 1)], folder / name, 110)
    pdf.path.unlink()
    return path


def slow_page():
    pulse.beat(True)
    time.sleep(2.2)
    return "read"
