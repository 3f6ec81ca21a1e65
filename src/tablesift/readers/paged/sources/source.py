"""What the later stages need of a document that has pages."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from tablesift.core.model import Box
from tablesift.meaning.sections import Numbered
from tablesift.readers.paged.geometry.page import Page


class Picture(Struct, frozen=True):
    """An image on a page."""

    box: Box
    """On the page as displayed."""
    density: float
    """Its own pixels to a point."""


class SourcePage(Struct):
    text: str = ""
    """Its lines, in any order that keeps each line whole."""
    numbered: list[Numbered] = []
    """The lines that may be headings."""
    views: list[Page] = []
    """The page with most of its text upright, then turned for any other text. Empty if only the text was wanted."""
    pictures: list[Picture] = []
    """Those that are large enough to show a table, and have no text over them. Sought only along with `views`."""


class PageSource(Protocol):
    page_count: int

    def read(self, index: int, wants_geometry: Callable[[str], bool]) -> SourcePage:
        """`wants_geometry` is asked with the page's text. Raises `UnreadableError` for this page alone."""
