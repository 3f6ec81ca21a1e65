"""Folders to choose from. A browser's own dialog will not tell a page where a folder is."""

import os
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import platformdirs

from tablesift.batch.sources import SOURCE_SUFFIXES
from tablesift.ui.refusal import Refusal


def typed_path(text: str) -> Path:
    """Explorer's “Copy as path” puts quotes round it."""
    typed = text.strip().strip("\"'“”")
    # Path.exists and Path.expanduser raise on some of what can be typed.
    name = os.path.expanduser(typed)  # noqa: PTH111
    if name == os.path.splitdrive(name)[0] != "":
        name += os.sep  # D: alone would mean the working folder on that drive.
    if not os.path.exists(name):  # noqa: PTH110
        raise Refusal("no such folder", typed)
    return Path(name).resolve()


def listing(folder: Path) -> dict[str, Any]:
    """Its subfolders, and how many documents lie directly in it. No file is named."""
    try:
        with os.scandir(folder) as scan:
            entries = {Path(entry): os.path.isdir(entry) for entry in scan if entry.name[0] not in ".$~"}  # noqa: PTH112
    except OSError:
        raise Refusal("cannot open folder", str(folder)) from None
    return {
        "path": str(folder),
        "parent": None if folder.parent == folder else str(folder.parent),
        "folders": sorted((str(path) for path, is_folder in entries.items() if is_folder), key=str.casefold),
        "documents": sum(path.suffix.lower() in SOURCE_SUFFIXES for path in entries if not entries[path]),
        "places": _places(),
    }


def _places() -> dict[str, str]:
    places = {
        "home": Path.home(),
        "desktop": platformdirs.user_desktop_path(),
        "documents": platformdirs.user_documents_path(),
        "downloads": platformdirs.user_downloads_path(),
    }
    roots = [f"{letter}:\\" for letter in ascii_uppercase] if os.name == "nt" else ["/Volumes", "/"]
    places |= {root: Path(root) for root in roots}
    return {name: str(path) for name, path in places.items() if os.path.isdir(path)}  # noqa: PTH112
