"""Outputs carry a mark, so that a later run does not take them for documents."""

from pathlib import Path

WORKBOOK_MARK = "Written by tablesift"
HTML_MARK = '<meta name="generator" content="tablesift">'
FOLDER_MARK = ".tablesift-output"
"""Lists the files that were written into its folder."""
STACK_TITLES = ("File", "Code", "Date", "Table", "Page", "Caption", "Unit", "Score")
"""A stack's first columns, which mark it even as a CSV file."""
PANEL_TITLES = ("code", "name", "fiscal year", "report")
"""Likewise those of every sheet of a panel."""
_MARKS = {".html": [HTML_MARK], ".csv": ["\ufeff" + ",".join(titles) for titles in (STACK_TITLES, PANEL_TITLES)]}


def written_into(folder: Path) -> set[str]:
    try:
        return set((folder / FOLDER_MARK).read_text(encoding="utf-8", errors="replace").split("\n"))
    except OSError:
        return set()


def is_our_output(path: Path) -> bool:
    try:
        if (marks := _MARKS.get(path.suffix.lower())) and path.is_file():
            with path.open("rb") as page:
                head = page.read(200)
            return any(mark.encode() in head for mark in marks)
    except OSError:
        return False
    return path.suffix.lower() == ".xlsx" and path.is_file() and _is_our_workbook(path)


def _is_our_workbook(path: Path) -> bool:
    from zipfile import ZipFile

    try:
        with ZipFile(path) as package, package.open("docProps/core.xml") as properties:
            return WORKBOOK_MARK.encode() in properties.read(10_000)
    except Exception:  # Whatever is wrong with the file, its reader will say so.
        return False
