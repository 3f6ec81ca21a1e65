"""The scans of one document, kept in a folder so that no page is recognised twice."""

import hashlib
import os
from functools import cached_property
from pathlib import Path

import msgspec

from tablesift.readers.paged.sources.raster.scan import Scan

_FORMAT = 1
"""Raise it only when pages that are already recognised must be recognised again."""


def folder_name(path: Path) -> str:
    """By content, so that a document keeps its scans when it is moved, and loses them when it is changed."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


class ScanStore:
    def __init__(self, document: Path, folder: Path | None) -> None:
        """With no folder, the scans last only as long as the store."""
        self._document, self._root = document, folder
        self._pages: dict[int, list[Scan]] = {}

    @cached_property
    def _folder(self) -> Path | None:
        return self._root and self._root / folder_name(self._document)

    def _path(self, index: int) -> Path | None:
        return self._folder and self._folder / f"{index + 1}.{_FORMAT}"

    def of_page(self, index: int) -> list[Scan]:
        """The list to add to before `save`."""
        if index not in self._pages:
            self._pages[index] = []
            if (path := self._path(index)) and path.is_file():
                try:
                    self._pages[index] = msgspec.msgpack.decode(path.read_bytes(), type=list[Scan])
                except msgspec.DecodeError:
                    path.unlink()  # cut short by a power failure
        return self._pages[index]

    def save(self, index: int) -> None:
        if path := self._path(index):
            for folder in (path.parent.parent, path.parent):
                folder.mkdir(0o700, exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}.part")
            unfinished.write_bytes(msgspec.msgpack.encode(self._pages[index]))
            unfinished.replace(path)
