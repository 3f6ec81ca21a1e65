"""The scans of one document, kept in a folder so that no page is recognised twice."""

import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import DecodeError, msgpack

from tablesift.readers.paged.sources.raster.scan import Scan
from tablesift.readers.recognised import folder_for, write_page

_FORMAT = 1
"""Raise it only when pages that are already recognised must be recognised again."""

_encode = msgpack.Encoder(enc_hook=lambda ruling: {"at": ruling.at, "start": ruling.start, "end": ruling.end}).encode
_decode = msgpack.Decoder(list[Scan], dec_hook=lambda ruling, fields: ruling(**fields)).decode


class ScanStore:
    def __init__(self, document: Path, root: Path | None) -> None:
        """With no `root`, the scans last only as long as the store."""
        self._document, self._root = document, root
        self._pages: dict[int, list[Scan]] = {}

    @cached_property
    def folder(self) -> Path | None:
        return self._root and folder_for(self._document, self._root)

    def _path(self, index: int) -> Path | None:
        return self.folder and self.folder / f"{index + 1}.{_FORMAT}"

    def of_page(self, index: int) -> list[Scan]:
        """The list to add to before `save`."""
        if index not in self._pages:
            self._pages[index] = []
            if path := self._path(index):
                with suppress(OSError, zlib.error, DecodeError):
                    self._pages[index] = _decode(zlib.decompress(path.read_bytes()))
        return self._pages[index]

    def save(self, index: int) -> None:
        if path := self._path(index):
            write_page(path, zlib.compress(_encode(self._pages[index]), 1))
