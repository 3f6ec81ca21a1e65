"""Brings an index up to date with its sources. Each document is one transaction, so a killed run loses no other."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from msgspec import Struct
from msgspec.structs import astuple, replace

from tablesift.batch import Batch, Outcome, Settings, Source, Sources, StoppedError, StrPath
from tablesift.index.catalogue import StoredDocument, Version, list_documents
from tablesift.index.database import is_made, reading, transaction, writing
from tablesift.index.entry import Entry, delete_document, load_entry, make_entry, put_document
from tablesift.index.extractor import fingerprint
from tablesift.index.survey import Found, Root, Survey, load_roots, merge_roots, save_roots
from tablesift.model import Status, UsageError
from tablesift.readers import DOCUMENT_SUFFIXES


class Update(Struct, frozen=True):
    files: list[Outcome]
    """Every document of the index, in source order; one that could not be read again has that failure here."""
    read: list[str]
    forgotten: list[str]
    unreachable: list[str]
    """Kept as they were, because their folder cannot be seen."""
    missing: list[str]
    """The sources that hold nothing but such documents."""


def update_index(index: Path, sources: Sources, forget: Sources, **settings: Unpack[Settings]) -> Update:
    options = Batch([], **settings).options
    if options.pages or not options.stitch:
        raise UsageError("an index holds whole tables, so --pages and --no-stitch do not apply to it")
    if index.suffix.lower() in DOCUMENT_SUFFIXES or index.is_dir():
        raise UsageError(f"{index} cannot be an index; give a file name such as library.db")
    own = os.fsencode(os.path.realpath(index))
    named = [root for root in _roots(sources, options.encoding) if root.key != own]
    known, stored = _known(index) if is_made(index) or not named else ([], [])
    known, unwanted = _forgetting(_roots(forget), known, stored)
    roots = merge_roots(known, named)
    survey = Survey(roots, [document for document in stored if document.place.path not in unwanted])
    known_keys = {root.key for root in known}
    for root in survey.missing:
        if root.key not in known_keys:
            raise UsageError(f"there is no file or folder “{root.name}”")
    if not survey.found and not stored:
        raise UsageError("found no PDF, Word, Excel, CSV or HTML documents there")

    deleted = {document.place.path for document in survey.deleted} & {root.key for root in survey.missing}
    gone = survey.deleted + [one for one in stored if one.place.path in unwanted - survey.found.keys()]
    with writing(index) as db:
        with transaction(db):
            save_roots(db, [root for root in roots if root.key not in deleted])
        updater = _Updater(db, stored, survey, set(named), settings)
        # Before anything is forgotten, so that a file that was only renamed need not be read.
        waiting = updater.reuse_what_is_held()
        for document in gone:
            with transaction(db):
                delete_document(db, document.place.path)
        updater.read(waiting)
        files = [updater.failures.get(one.file, one.outcome) for one in list_documents(db)]
    unreachable = [document.file for document in survey.unreachable + updater.unreachable]
    return Update(
        files,
        read=[found.place.file for found in waiting],
        forgotten=[document.file for document in gone],
        unreachable=unreachable,
        missing=[root.name for root in roots if survey.is_out_of_reach(root)],
    )


def _roots(sources: Sources, encoding: str | None = None) -> list[Root]:
    names: Iterable[StrPath] = [sources] if isinstance(sources, str | os.PathLike) else sources
    roots = [Root(os.fspath(name), Path.cwd(), encoding) for name in names]
    if not all(root.name for root in roots):
        raise UsageError("a source's name is empty")
    return roots


def _known(index: Path) -> tuple[list[Root], list[StoredDocument]]:
    with reading(index) as db:
        return load_roots(db), list_documents(db)


def _forgetting(forget: list[Root], known: list[Root], stored: list[StoredDocument]) -> tuple[list[Root], set[bytes]]:
    """The sources that stay, and the paths of the documents that go unless one of those still leads to them."""
    unwanted: set[bytes] = set()
    for root in forget:
        inside = root.key.rstrip(os.fsencode(os.sep)) + os.fsencode(os.sep)
        staying = [other for other in known if other.key != root.key and not other.key.startswith(inside)]
        paths = {
            one.place.path
            for one in stored
            for path in (one.place.path, os.path.realpath(one.place.folder or one.place.path))
            if path == root.key or path.startswith(inside)
        }
        if len(staying) == len(known) and (not paths or os.path.exists(root.path)):  # noqa: PTH110
            names = ", ".join(other.name for other in known[:10])
            raise UsageError(f"cannot forget “{root.name}”, which is no source of the index; its sources are {names}")
        known, unwanted = staying, unwanted | paths
    return known, unwanted


class _Updater:
    def __init__(
        self, db: sqlite3.Connection, stored: list[StoredDocument], survey: Survey, named: set[Root], settings: Settings
    ) -> None:
        self._db, self._survey, self._named, self._settings = db, survey, named, settings
        self._stored = {document.place.path: document for document in stored}
        self.failures: dict[str, Outcome] = {}
        self.unreachable: list[StoredDocument] = []

    def reuse_what_is_held(self) -> list[Found]:
        """Returns the documents that must be read."""
        with transaction(self._db):
            self._db.executemany(
                "UPDATE documents SET file = ?1, position = ?2, reached = ?4, folder = ?5, mount = ?6 WHERE path = ?3",
                [
                    astuple(found.place)
                    for path, found in self._survey.found.items()
                    if path in self._stored and self._stored[path].place != found.place and _is_there(found.source)
                ],
            )
        waiting = []
        for path, found in self._survey.found.items():
            if (cancel := self._settings.get("cancel")) and cancel.is_set():
                raise StoppedError("cancelled")
            old = self._stored.get(path)
            if old and not old.outcome.failed and not _is_there(found.source):
                self.unreachable.append(old)
            elif not (old and self._is_current(old, found)) and not self._copy_equal(found):
                waiting.append(found)
        return waiting

    def read(self, waiting: list[Found]) -> None:
        for encoding in dict.fromkeys([found.root.encoding for found in waiting] or [None]):
            group = [found for found in waiting if found.root.encoding == encoding]
            batch = Batch([], **(self._settings | {"encoding": encoding}))
            batch.sources = [replace(found.source, file=found.place.file) for found in group]
            by_file = {found.place.file: found for found in group}
            for outcome, entry in batch.run(make_entry, Entry, ordered=False):
                found = by_file[outcome.file]
                if outcome.failed and self._holds_the_same_file(found):
                    self.failures[outcome.file] = outcome
                else:
                    with transaction(self._db):
                        self._put(found, outcome, entry, None if outcome.failed else _digest(found.source))

    def _is_current(self, old: StoredDocument, found: Found) -> bool:
        if old.version != _version(found) or (found.source.kind == "url" and found.root in self._named):
            return False
        # A failure is tried again where its cause may have passed.
        return not {
            Status.DAMAGED: True,
            Status.TOO_LARGE: True,
            Status.ENCRYPTED: self._settings.get("password"),
            Status.TIMED_OUT: self._settings.get("timeout"),
        }.get(old.outcome.status)

    def _holds_the_same_file(self, found: Found) -> bool:
        """Then its tables are worth more than a failure: a password may be missing, or a server down."""
        old = self._stored.get(found.place.path)
        if old is None or old.outcome.failed:
            return False
        return (old.version.size, old.version.modified) == (found.source.size, found.source.modified)

    def _copy_equal(self, found: Found) -> bool:
        """A file that was touched, renamed, moved or copied has the tables that the index holds already."""
        version = _version(found)
        same = "size = ? AND encoding IS ? AND extractor = ? AND digest IS NOT NULL"
        values = (version.size, version.encoding, version.extractor)
        if not list_documents(self._db, same, *values) or not (digest := _digest(found.source)):
            return False
        with transaction(self._db):
            for twin in list_documents(self._db, f"{same} AND digest = ?", *values, digest)[:1]:
                (document,) = self._db.execute("SELECT id FROM documents WHERE path = ?", [twin.place.path]).fetchone()
                self._put(found, twin.outcome, load_entry(self._db, document), digest)
                return True
        return False

    def _put(self, found: Found, outcome: Outcome, entry: Entry, digest: bytes | None) -> None:
        put_document(self._db, found.place, _version(found), digest, outcome, entry)


def _version(found: Found) -> Version:
    source = found.source
    encoding = None if source.path.suffix.lower() == ".pdf" else found.root.encoding
    return Version(source.size, source.modified, encoding, fingerprint())


def _is_there(source: Source) -> bool:
    """A folder may list a file that cannot be looked at, such as a link to a drive that is away."""
    return source.kind == "url" or bool(source.size or source.modified)


def _digest(source: Source) -> bytes | None:
    """Of the content and the extension, which may decide how it is read. None if the file changed meanwhile."""
    if source.kind != "file" or not source.size:
        return None
    try:
        with source.path.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256")
        stat = source.path.stat()
    except OSError:
        return None
    digest.update(os.fsencode(source.path.suffix.lower()))
    return digest.digest() if (stat.st_size, stat.st_mtime_ns) == (source.size, source.modified) else None
