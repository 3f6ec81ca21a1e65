"""What the readers refuse, and how a library's failure becomes a status."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tablesift.core.errors import Status, UnreadableError, is_out_of_memory

_MB = 2**20


class Limit(NamedTuple):
    most: int
    what: str
    step: int = 1

    def check(self, amount: int) -> None:
        if amount > self.most * self.step:
            raise UnreadableError(Status.TOO_LARGE, f"over the limit of {self.most:,} {self.what}")


FILE_SIZE = Limit(500, "MB for a file that is not a PDF", _MB)
PDF_SIZE = Limit(2_000, "MB for a PDF", _MB)
DOWNLOAD_SIZE = Limit(200, "MB for a download", _MB)
UNPACKED_SIZE = Limit(1000, "MB unpacked", _MB)
MARKUP_SIZE = Limit(200, "MB of markup in one document body", _MB)
EMBEDDED_SIZE = Limit(200, "MB of files embedded in a document", _MB)
EMBEDDING = Limit(10, "documents inside one another")
STYLE_RULES = Limit(5_000, "style rules that change a page's text")
CELLS = Limit(10_000_000, "cells in a document")
SLOTS = Limit(50_000_000, "rows times columns in a table")
COLUMNS = Limit(16_384, "columns in a table")
NESTING = Limit(50, "tables inside one another")
DEPTH = Limit(2_000, "elements inside one another")


@contextmanager
def reporting_damage(what: str) -> Iterator[None]:
    """Parsers meet a broken file with errors of any type; to the user they all mean the same."""
    try:
        yield
    except UnreadableError:
        raise
    except Exception as error:
        if is_out_of_memory(error):
            raise UnreadableError(Status.TOO_LARGE, "not enough memory to read it") from None
        raise UnreadableError(Status.DAMAGED, f"not a readable {what}: {error or type(error).__name__}") from error
