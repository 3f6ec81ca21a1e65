"""What the later stages need of a document that has pages."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tablesift.core.errors import UnreadableError
from tablesift.core.model import Box
from tablesift.meaning.sections import Numbered
from tablesift.readers.paged.geometry.fragment import Layout
from tablesift.readers.paged.geometry.page import Page

PAGE_FAILURES = (UnreadableError, ArithmeticError, LookupError, ValueError)
"""What costs one page, and not the document."""


class Picture(Struct, frozen=True):
    """An image on a page."""

    box: Box
    """On the page as displayed."""
    density: float
    """Its own pixels to a point."""
    digest: int = 0
    """Of the stored bytes of one in a page of text, so that an ornament on every page is looked at once."""


class SourcePage(Struct):
    text: str = ""
    """Its lines, in any order that keeps each line whole."""
    numbered: list[Numbered] = []
    """The lines that may be headings."""
    views: list[Page] = []
    """The page with most of its text upright, then turned for any other text. Empty if only the text was wanted."""
    pictures: list[Picture] = []
    """Those that are large enough to show a table, and have no text over them. Sought only along with `views`."""
    layout: Layout | None = None
    """In place of `views`, from a source that had to lay the page out."""
    whole_text: str | None = None
    """Where OCR read more than `text`, which is the same whether the geometry was wanted or not."""
    is_recognised: bool = False


class PagedFile(Protocol):
    """An open PDF or image, as pictures. Pages are indexed from 0, and measured in points as displayed."""

    page_count: int

    def size(self, index: int) -> tuple[float, float]: ...

    def render(self, index: int, scale: float, clip: Box | None = None) -> NDArray[np.uint8]:
        """Blue, green, red and a spare byte, at `scale` pixels a point."""


class PageSource(Protocol):
    page_count: int

    def read(self, index: int, wants_geometry: Callable[[str], bool]) -> SourcePage:
        """`wants_geometry` is asked with the page's text. Raises `UnreadableError` for this page alone."""
