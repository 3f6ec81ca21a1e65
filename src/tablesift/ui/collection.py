"""The documents that the user chose, with their index."""

import shutil
from itertools import count
from pathlib import Path
from typing import IO, Any

from tablesift.batch.sources import Source, find_sources
from tablesift.core.names import path_parts, safe_name
from tablesift.index.library import Index
from tablesift.readers import has_pages
from tablesift.readers.identify import PAGED_SUFFIXES
from tablesift.storage.catalogue import StoredDocument
from tablesift.ui.refusal import Refusal

_LONGEST_STEM = 230
"""In bytes; file systems allow a name 255."""
_MOST_NAMED = 200


class Collection:
    def __init__(self, path: Path, index: Path, dropped: bool = False) -> None:
        """A `dropped` folder holds copies of what was dropped on the page."""
        self.path = path
        self.index = Index(index)
        self.dropped = dropped
        self.password: str | None = None
        self.not_sent: list[str] = []
        """Dropped files of other types, of which the page sends only the names."""
        self._find_sources()
        self.documents: dict[str, StoredDocument] = {}
        """Those that were read."""
        self._unread = len(self.sources)

    def take_stock(self) -> None:
        self._find_sources()
        self.documents = {one.file: one for one in self.index.documents()} if self.index.path.exists() else {}
        current = {one.path for one in self.documents.values() if not one.changed}
        self._unread = sum(source.path not in current for source in self.sources)

    def _find_sources(self) -> None:
        others = list(self.not_sent)
        self.sources = find_sources(self.path, others=others) if self.path.exists() else []
        self._others = others
        self._members = {source.path: source for source in self.sources if source.member}

    def pages_of(self, document: StoredDocument) -> Source | None:
        """None for a format without pages, and once the file has changed, since the outlines would no longer fit."""
        if (path := document.path) is None or document.changed or not document.is_there:
            return None
        if member := self._members.get(path):
            return member if path.suffix.lower() in PAGED_SUFFIXES else None
        return Source(document.file, path) if has_pages(path) else None

    def document(self, file: str) -> StoredDocument:
        """The only way from a name in a request to a file."""
        if file not in self.documents:
            raise Refusal("gone")
        return self.documents[file]

    def view(self) -> dict[str, Any]:
        return {
            "path": str(self.path),
            "dropped": self.dropped,
            "count": len(self.sources),
            "bytes": sum(source.size for source in self.sources),
            "unread": self._unread,
            "left_out": {
                "count": len(self._others),
                "names": [path_parts(name)[-1] for name in self._others[:_MOST_NAMED]],
            },
        }


def save_upload(stream: IO[bytes], name: str, folder: Path) -> Path:
    """Under `folder` whatever the name says, and never over another file."""
    *parents, last = path_parts(name)
    folder = folder.joinpath(*(safe_name(part, _LONGEST_STEM) for part in parents))
    folder.mkdir(parents=True, exist_ok=True)
    stem, suffix = safe_name(Path(last).stem, _LONGEST_STEM) or "_", safe_name(Path(last).suffix, 10)
    paths = (folder / f"{stem}{f' ({number})' * (number > 1)}.{suffix}".rstrip(".") for number in count(1))
    path = next(path for path in paths if not path.exists())
    with path.open("xb") as copy:
        shutil.copyfileobj(stream, copy)
    return path
