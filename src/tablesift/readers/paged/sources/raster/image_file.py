"""A PNG, JPEG or TIFF file as a document whose pages are its frames, with one pixel to a point."""

import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Box
from tablesift.readers import limits

PIXELS = limits.Limit(80, "million pixels in a picture", 10**6)
FRAMES = limits.Limit(2_000, "pages in a TIFF file")
_FORMATS = ("PNG", "JPEG", "TIFF")
_STRIP = 256
_TURNING = (5, 6, 7, 8)
"""The values of EXIF's orientation that swap width and height."""
_REDUCED = 1
"""The bit of TIFF's NewSubfileType that marks a thumbnail."""


class ImageFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        with limits.reporting_damage("picture"), warnings.catch_warnings(action="ignore"):
            try:
                with Image.open(self._path, formats=_FORMATS) as image:
                    self._frames = _find_frames(image)
            except UnidentifiedImageError:
                raise UnreadableError(Status.DAMAGED, "a picture that is cut short or broken") from None
            except Image.DecompressionBombError:
                PIXELS.check(PIXELS.most * PIXELS.step + 1)
        self.page_count = len(self._frames)

    def size(self, index: int) -> tuple[float, float]:
        return self._frames[index][1]

    def render(self, index: int, scale: float, clip: Box | None = None) -> NDArray[np.uint8]:
        """The whole frame, which is its only picture, as BGRX."""
        frame, (width, height) = self._frames[index]
        size = max(1, round(width * scale)), max(1, round(height * scale))
        with limits.reporting_damage("picture"), warnings.catch_warnings(action="ignore"):
            # Opened anew and reduced first, so that the full picture is in memory once, and not for long.
            with Image.open(self._path, formats=_FORMATS) as whole:
                whole.seek(frame)
                turn = whole.getexif().get(ExifTags.Base.Orientation) if whole.format != "TIFF" else None
                stored = size[::-1] if turn in _TURNING else size
                whole.draft(None, stored)
                image = _on_paper(_reduced(whole, stored))
            image.getexif()[ExifTags.Base.Orientation] = turn or 1
            ImageOps.exif_transpose(image, in_place=True)
            pixels = image.convert("RGB").tobytes("raw", "BGRX")
        return np.frombuffer(pixels, np.uint8).reshape(size[1], size[0], 4)


def _find_frames(image: Image.Image) -> list[tuple[int, tuple[float, float]]]:
    """Each page's frame, and its size as displayed. Further frames of a JPEG or PNG are previews or animation."""
    frames = []
    for frame in range(FRAMES.most + 1 if image.format == "TIFF" else 1):
        try:
            image.seek(frame)
        except EOFError:
            break
        FRAMES.check(frame + 1)
        PIXELS.check(image.width * image.height)
        width, height = image.size
        # Pillow turns a TIFF by itself.
        if image.format != "TIFF" and image.getexif().get(ExifTags.Base.Orientation) in _TURNING:
            width, height = height, width
        # A fax has half as many rows to the inch as columns.
        across, down = (float(density) for density in image.info.get("dpi", (1, 1)))
        stretch = across / down if down > 0 and 0.4 < across / down < 2.5 else 1.0
        if not (frame and image.getexif().get(ExifTags.Base.NewSubfileType, 0) & _REDUCED):
            frames.append((frame, (float(width), float(round(height * stretch)))))
    return frames


def _reduced(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Strip by strip, since Pillow would convert all of it first."""
    mode = "F" if image.mode.startswith(("I", "F")) else "RGBA" if image.has_transparency_data else "RGB"
    reduced, stretch = Image.new(mode, size), image.height / size[1]
    for top in range(0, size[1], _STRIP):
        bottom = min(top + _STRIP, size[1])
        first = int(top * stretch)
        strip = image.crop((0, first, image.width, min(image.height, int(bottom * stretch) + 1))).convert(mode)
        box = 0, top * stretch - first, image.width, min(strip.height, bottom * stretch - first)
        reduced.paste(strip.resize((size[0], bottom - top), Image.Resampling.BILINEAR, box), (0, top))
    return reduced


def _on_paper(image: Image.Image) -> Image.Image:
    """With 8 bits, and white where it is transparent."""
    if image.mode == "F":
        levels = np.asarray(image)
        return Image.fromarray((levels * np.float32(255 / max(1, levels.max()))).clip(0, 255).astype(np.uint8))
    if image.mode == "RGBA":
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        return paper
    return image
