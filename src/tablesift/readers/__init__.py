"""A document in, its tables out. Nothing outside this package knows a file format."""

from collections.abc import Sequence
from pathlib import Path

from tablesift.model import Clues, Document, Reading, ReadOptions, Status, UnreadableError

DOCUMENT_SUFFIXES = frozenset(
    {".pdf", ".docx", ".docm", ".doc", ".rtf", ".odt", ".html", ".htm", ".xhtml"}
    | {".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".csv", ".tsv"}
)
"""What is taken from a folder. The reader is chosen by content, not by these."""


def read_document(
    path: Path, options: ReadOptions, clues: Clues | None = None, scans: Sequence[bytes] = (), file: str | None = None
) -> Document:
    """Raises `UnreadableError`. `file` is the name in the records; `scans` are page ranges of a PDF already scanned."""
    from tablesift.meaning import interpret

    file = file or str(path)
    reading = _read(path, options, clues, scans)
    return Document(
        file=file, tables=interpret(reading, file), texts=reading.texts, unreadable_pages=reading.unreadable_pages
    )


def _read(path: Path, options: ReadOptions, clues: Clues | None, scans: Sequence[bytes]) -> Reading:
    with path.open("rb") as stream:
        if b"%PDF-" not in stream.read(1024):
            raise UnreadableError(Status.UNSUPPORTED, "not a PDF")
    from tablesift.readers.pdf import read_pdf

    return read_pdf(path, options, clues, scans)
