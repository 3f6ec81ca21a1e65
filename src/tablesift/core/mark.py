"""Outputs carry a mark, so that a later run does not take them for documents, and replaces nothing else."""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from tablesift.core.messages import LANGUAGES, speaking, title

WORKBOOK_MARK = "Written by tablesift"
HTML_MARK = '<meta name="generator" content="tablesift">'
FOLDER_MARK = ".tablesift-output"
"""Lists the files that were written into its folder, each with a tab and its checksum. Version 0.1 gave names only."""
NO_RESULT = "noResult.txt"
STACK_TITLES = ("File", "Code", "Date", "Table", "Page", "Caption", "Unit", "Score")
"""A stack's first columns, which mark it even as a CSV file."""
PANEL_TITLES = ("code", "name", "fiscal year", "report")
"""Likewise those of every sheet of a panel."""
DATASET_TITLES = ("code", "name", "fiscal_year", "report")
_starts_with_time = re.compile(rb"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\r?\n").match
_HEAD = 200


def checksum(path: Path) -> str:
    return f"{zlib.crc32(path.read_bytes()):08x}"


def folder_mark(entries: Iterable[tuple[str, str]]) -> bytes:
    """Of names with their checksums."""
    return "".join(f"{name}\t{digest}\n" for name, digest in sorted(set(entries))).encode()


def written_into(folder: Path) -> set[str]:
    return {name for name, _ in _entries(folder)}


def own_files(folder: Path) -> dict[str, str]:
    """The files that are in the folder just as they were written, with their checksums."""
    own = {}
    for name, digest in _entries(folder):
        path = folder / name
        if path.name == name and not path.is_symlink() and path.is_file():
            try:
                now = checksum(path)
            except OSError:
                now = digest  # It is locked, which the attempt to replace it will report.
            if now == digest or (not digest and path.stat().st_mtime <= (folder / FOLDER_MARK).stat().st_mtime):
                own[name] = now
    return own


def _entries(folder: Path) -> list[tuple[str, str]]:
    try:
        lines = (folder / FOLDER_MARK).read_text(encoding="utf-8", errors="replace").split("\n")
    except OSError:
        return []
    return [line.partition("\t")[::2] for line in lines if line]


def is_our_output(path: Path) -> bool:
    suffix = path.suffix.lower()
    # Whatever is wrong with the file, its reader will say so.
    with suppress(Exception):
        if not path.is_file():
            return False
        if suffix == ".xlsx":
            return _is_our_workbook(path)
        if suffix == ".parquet":
            return _is_our_parquet(path)
        if suffix in (".html", ".csv") or path.name == NO_RESULT:
            with path.open("rb") as page:
                head = page.read(_HEAD)
            if suffix == ".csv":
                return any(("\ufeff" + ",".join(titles)).encode() in head for titles in _first_titles())
            return HTML_MARK.encode() in head if suffix == ".html" else bool(_starts_with_time(head))
    return False


@cache
def _first_titles() -> set[tuple[str, ...]]:
    found: set[tuple[str, ...]] = {DATASET_TITLES}
    for language in LANGUAGES:
        with speaking(language):
            found |= {tuple(map(title, titles)) for titles in (STACK_TITLES, PANEL_TITLES)}
    return found


def _is_our_parquet(path: Path) -> bool:
    from pyarrow.parquet import read_schema

    with path.open("rb") as file:
        names = tuple(read_schema(file).names)
    return any(names[: len(titles)] == titles for titles in _first_titles())


def _is_our_workbook(path: Path) -> bool:
    from zipfile import ZipFile

    with ZipFile(path) as package, package.open("docProps/core.xml") as properties:
        return WORKBOOK_MARK.encode() in properties.read(10_000)
