"""What has been found and recognised in one picture, as plain data that can be kept."""

from enum import IntEnum

from msgspec import Struct

from tablesift.core.model import Box
from tablesift.readers.paged.geometry.page import Ruling, View
from tablesift.readers.paged.sources.source import Picture

ILLEGIBLE = "\ufffd"
"""Stands for print that could not be read."""


class Role(IntEnum):
    """What a box of text looks like."""

    LABEL = 0
    """A title, a heading, or the words that open a row: what tells whether a page is wanted."""
    FIGURE = 1
    PROSE = 2
    ENTRY = 3
    """Words in a later cell of a ruled row."""


class Word(Struct, array_like=True, gc=False):
    """Text with no wide gap in it."""

    text: str
    edges: list[float]
    """The left and right edge of each character in turn."""
    base: float
    size: float
    confidence: float


class Patch(Struct, array_like=True):
    """A box of text on one line."""

    box: Box
    role: Role
    words: list[Word] | None = None
    """None until it is recognised."""
    rivals: list[str] = []
    """Other figures that a look at another size gave."""
    is_studied: bool = False
    """Whether it has had every look."""
    is_sideways: bool = False
    is_mark: bool = False
    """It proved to be no text: a piece of a curve, a signature or a blot."""

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words or ()])


class Scan(Struct):
    """Positions are in the points of `view`."""

    picture: Picture
    view: View
    height: float = 0.0
    """Of the usual line."""
    patches: list[Patch] = []
    horizontals: list[Ruling] = []
    verticals: list[Ruling] = []
    fills: list[Box] = []
    art: list[Box] = []
    seals: list[Box] = []
    is_crosswise: bool = False
    """Whether its lines run the other way than they seemed to."""
    is_upside_down: bool = False
    is_cyrillic: bool = False
    is_illegible: bool = False
    """It has lines as a page of text has, but none could be read."""
