"""A document in, its tables out. Nothing outside this package knows a file format."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from msgspec.structs import replace

from tablesift.core.cells import Block, Cell
from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Clues, Document, Draft, Reading, ReadOptions, Table, unpacked
from tablesift.readers import limits
from tablesift.readers.decoding import UNDECODED
from tablesift.readers.identify import (
    DOCUMENT_SUFFIXES,
    HEAD,
    TEXT_DOCUMENTS,
    Content,
    identify,
    starts_image,
    starts_pdf,
)

if TYPE_CHECKING:
    from tablesift.readers.sheets.sheet import Sheet

__all__ = ["DOCUMENT_SUFFIXES", "has_pages", "is_pdf", "read_document", "read_lazily", "read_sheets", "read_url"]


def read_document(
    path: Path,
    options: ReadOptions,
    clues: Clues | None = None,
    first_pass: Path | None = None,
    file: str | None = None,
    packed: bool = False,
) -> Document:
    """Raises `UnreadableError`. `file` is the name in the records; `first_pass` holds pages that others summarised.

    Large tables stay `packed` for a caller that can take them so.
    """
    with read_lazily(path, options, clues, first_pass, file) as (document, tables):
        return replace(document, tables=tuple(tables if packed else map(unpacked, tables)))


@contextmanager
def read_lazily(
    path: Path,
    options: ReadOptions,
    clues: Clues | None = None,
    first_pass: Path | None = None,
    file: str | None = None,
) -> Iterator[tuple[Document, Iterator[Table]]]:
    """As `read_document`, but in little memory: the tables come one by one, and large ones are packed."""
    from tablesift.meaning.interpretation import interpret

    file = file or str(path)
    with _without_cycle_collection():
        if has_pages(path):
            from tablesift.readers.paged import read_pages

            limits.PDF_SIZE.check(path.stat().st_size)
            reading = read_pages(path, options, clues, first_pass)
            if any(UNDECODED in page.text for page in reading.texts):
                drafts = (_doubting(draft, "the font does not name a character") for draft in reading.drafts)
                reading = replace(reading, drafts=drafts)
        else:
            with _loaded(path, options) as content:
                reading = _own_up_to_undecoded(_read(content, options))
        document = Document(
            file=file,
            reason=reading.remark,
            texts=reading.texts,
            unreadable_pages=reading.unreadable_pages,
            recognised=reading.recognised,
        )
        yield document, interpret(reading, file)


def read_url(url: str, options: ReadOptions, clues: Clues | None = None, packed: bool = False) -> Document:
    """As `read_document`, for a document of any format at an http(s) address."""
    from tablesift.readers.fetch import downloaded

    with downloaded(url) as (path, content_type):
        return read_document(path, replace(options, content_type=content_type), clues, file=url, packed=packed)


def read_sheets(path: Path, encoding: str | None = None) -> "list[Sheet]":
    """The cells of a spreadsheet of any format, with no search for tables."""
    from tablesift.readers.sheets import load_sheets

    options = ReadOptions(encoding=encoding)
    with _loaded(path, options) as content:
        return list(load_sheets(content, options))


def has_pages(path: Path) -> bool:
    """Whether it is a PDF or an image."""
    try:
        with _opened(path) as stream:
            head = stream.read(HEAD)
    except UnreadableError:
        return False
    return starts_image(head) or starts_pdf(head)


def is_pdf(path: Path) -> bool:
    try:
        with _opened(path) as stream:
            return starts_pdf(stream.read(HEAD))
    except UnreadableError:
        return False


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise UnreadableError(Status.DAMAGED, f"cannot be opened: {error.strerror or error}") from error


@contextmanager
def _loaded(path: Path, options: ReadOptions) -> Iterator[Content]:
    with _opened(path) as stream:
        limits.FILE_SIZE.check(path.stat().st_size)
        yield identify(stream, path.suffix, options)


def _read(content: Content, options: ReadOptions) -> Reading:
    if content.format == "html":
        from tablesift.readers.html import read_html

        return read_html(content.text, options)
    if content.format in TEXT_DOCUMENTS:
        from tablesift.readers.word import read_word

        return read_word(content, options)
    from tablesift.readers.sheets import load_sheets
    from tablesift.readers.sheets.tables import read_tables

    if content.format == "csv":
        from tablesift.readers.sheets.delimited import Delimited

        delimited = Delimited(content)
        return replace(read_tables(delimited.sheets()), separator=delimited.separator, remark=delimited.remark)
    return read_tables(load_sheets(content, options))


def _doubting(draft: Draft, doubt: str) -> Draft:
    """Puts the cells that have an unread character in doubt."""

    def doubted(cells: list[Cell]) -> list[Cell]:
        return [replace(cell, doubt=cell.doubt or doubt) if UNDECODED in cell.text else cell for cell in cells]

    draft.cells = doubted(draft.cells)
    draft.blocks = [Block.of(doubted(one.cells())) if UNDECODED.encode() in one.texts else one for one in draft.blocks]
    return draft


def _own_up_to_undecoded(reading: Reading) -> Reading:
    """Counts the characters that could not be decoded, and puts their cells in doubt."""
    count = sum(page.text.count(UNDECODED) for page in reading.texts)
    if not count:
        return reading
    drafts = [_doubting(draft, "a character could not be decoded") for draft in reading.drafts]
    characters = f"{count:,} character{'s' if count > 1 else ''}"
    remark = f"{characters} could not be decoded; if the encoding is wrong, give --encoding"
    return replace(reading, drafts=drafts, remark="; ".join(filter(None, (reading.remark, remark))))


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Reading makes many lists and no cycles, and the collector's searches would take a tenth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
