"""The documents that the user chose, with their index."""

import filecmp
import os
import shutil
from itertools import count
from pathlib import Path
from secrets import token_hex
from time import monotonic
from typing import IO, Any

from msgspec.structs import replace

from tablesift.batch import Settings
from tablesift.batch.sources import Source, find_sources
from tablesift.core.errors import Status, UsageError
from tablesift.core.names import path_parts, safe_name
from tablesift.index.library import Index
from tablesift.readers import has_pages
from tablesift.readers.identify import PAGED_SUFFIXES
from tablesift.storage.catalogue import StoredDocument
from tablesift.ui.refusal import Refusal

_LONGEST_STEM = 230
"""In bytes; file systems allow a name 255."""
_MOST_NAMED = 200
_REST_AFTER_A_LOOK = 20
"""Times as long as the look took, so that watching a large folder costs little."""
_NOT_READ = (Status.NOT_READ, "it has not been read yet, or has changed since; run again")


class Collection:
    def __init__(self, path: Path, index: Path, dropped: bool = False) -> None:
        """A `dropped` folder holds copies of what was dropped on the page."""
        self.path = path
        self.index = Index(index)
        self.dropped = dropped
        self.key = token_hex(4)
        """Requests carry it, so that a tab is never answered from documents that another tab chose."""
        self.passwords: list[str] = []
        """All that were given, the latest first."""
        self.not_sent: list[str] = []
        """Dropped files of other types, of which the page sends only the names."""
        self.documents: dict[str, StoredDocument] = {}
        """Those that were read."""
        self._next_look = 0.0
        self._compare()

    def read(self, settings: Settings) -> None:
        # Dropped files are named from their folder on, since its place means nothing to the user.
        self.index.update([Source(os.curdir, self.path)] if self.dropped else self.path, **settings)

    def take_stock(self) -> None:
        try:
            self.documents = {one.file: one for one in self.index.documents()} if self.index.path.exists() else {}
        finally:
            self._compare()

    def look(self) -> None:
        """For new, changed and missing files, unless the last look was a moment ago."""
        if monotonic() >= self._next_look:
            self._next_look = float("inf")
            self._compare()

    def _compare(self) -> None:
        start, others = monotonic(), list(self.not_sent)
        try:
            sources = find_sources(self.path, others=others)
        except (UsageError, OSError):
            sources = []
        read = {one.path: one.version for one in self.documents.values()}
        self._unread = [
            one
            for one in sources
            if not (then := read.get(one.path)) or (then.size, then.modified) != (one.size, one.modified)
        ]
        self._gone = read.keys() - {source.path for source in sources}
        self.sources, self._others = sources, others
        self._members = {source.path: source for source in sources if source.member}
        self._next_look = (now := monotonic()) + _REST_AFTER_A_LOOK * (now - start)

    def to_export(self, leave_out: list[str]) -> list[Source]:
        """The folder as it is now: a document that the index lacks, or has an older version of, is only named."""
        self._compare()
        unread = [one for one in self._unread if str(one.path) not in leave_out]
        outdated = self._gone | {source.path for source in unread}
        stored = find_sources(self.index.path, leave_out)
        current = [one for one in stored if (known := self.documents.get(one.file)) and known.path not in outdated]
        names = (self.shown(one.file) if self.dropped else one.file for one in unread)
        return current + [replace(one, file=name, refusal=_NOT_READ) for one, name in zip(unread, names, strict=True)]

    def shown(self, file: str) -> str:
        """Its path within the folder."""
        return file.removeprefix(str(self.path)).lstrip("/\\") or self.path.name

    def dropped_files(self) -> dict[str, Path]:
        return {self.shown(str(one.on_disk)): one.on_disk for one in self.sources} if self.dropped else {}

    def add(self, stream: IO[bytes], name: str) -> bool:
        """False if a file with this content was dropped before."""
        new = save_upload(stream, name, self.path)
        others = (path for path in self.path.rglob("*") if path != new and path.suffix == new.suffix)
        is_repeat = any(filecmp.cmp(new, other, shallow=False) for other in others)
        filecmp.clear_cache()
        if is_repeat:
            new.unlink()
        return not is_repeat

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
            "key": self.key,
            "unread": len(self._unread),
            "gone": len(self._gone),
            "files": list(self.dropped_files()),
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
