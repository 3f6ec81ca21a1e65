"""Brings an index up to date with its sources. A document is written whole or not at all."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar, Unpack

from msgspec import Struct
from msgspec.structs import astuple, replace

from tablesift.batch import Batch, Outcome, Settings, Source, Sources, StoppedError
from tablesift.batch.archives import close_archive
from tablesift.batch.correcting import content_digest
from tablesift.batch.settings import report_left_out
from tablesift.batch.sources import SOURCE_SUFFIXES, nothing_to_read
from tablesift.core.atomic import sole_writer
from tablesift.core.errors import NEEDS_TESSERACT, Status, UsageError
from tablesift.core.model import Ocr
from tablesift.index.entry import (
    IndexedDocument,
    delete_document,
    drop_deleted_terms,
    load_entry,
    make_entry,
    put_document,
    restore_recognised,
)
from tablesift.index.roots import (
    Root,
    follow,
    forget_roots,
    load_roots,
    merge_roots,
    name_roots,
    paths_from,
    save_roots,
)
from tablesift.index.survey import Found, Survey
from tablesift.readers.identify import PAGED_SUFFIXES
from tablesift.storage.catalogue import StoredDocument, Version, list_documents
from tablesift.storage.database import is_database, reading, rewrite, transaction, writing
from tablesift.storage.fingerprint import fingerprint
from tablesift.storage.privacy import keep_as_private_as

T = TypeVar("T")

_SECONDS_A_COMMIT = 0.2
_AT_LEAST: dict[Ocr, list[Ocr]] = {"off": ["off", "auto", "always"], "auto": ["auto", "always"], "always": ["always"]}
"""A document that was read with more OCR than is asked for stays as it is."""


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
    if index.suffix.lower() in SOURCE_SUFFIXES or index.is_dir():
        raise UsageError(f"{index} cannot be an index; give a file name such as library.db")
    with sole_writer(index) as work:
        # What a stopped update recognised stays there for the next, unless that is to forget something.
        recognised = work / "recognised"
        if forget:
            shutil.rmtree(recognised, ignore_errors=True)
        update = _update(index, sources, forget, settings, recognised)
        shutil.rmtree(recognised, ignore_errors=True)
        return update


def _update(index: Path, sources: Sources, forget: Sources, settings: Settings, recognised: Path) -> Update:
    home = Path(os.path.realpath(index)).parent
    own = os.fsencode(os.path.realpath(index))
    named = [root for root in name_roots(sources, home, settings.get("encoding")) if root.key != own]
    known, stored = _known(index) if is_database(index) or not named else ([], [])
    staying, unwanted = forget_roots(name_roots(forget, home), known, stored)
    followed = [follow(root, home, stored) for root in staying]
    unwanted |= paths_from([root for root, now in zip(staying, followed, strict=True) if now != root], stored)
    roots = merge_roots(followed, named)
    survey = Survey(index, roots, [document for document in stored if document.place.path not in unwanted])
    known_keys = {root.key for root in known}
    for root in named:
        if root in survey.missing and root.key not in known_keys:
            raise UsageError(f"there is no file or folder “{root.name}”")
    if not survey.found and not known:
        raise nothing_to_read(survey.others)
    report_left_out(list(dict.fromkeys(survey.others)), None, settings)

    unwanted -= survey.found.keys()
    gone = survey.deleted + [document for document in stored if document.place.path in unwanted]
    deleted = {document.place.path for document in survey.deleted} & {root.key for root in survey.missing}
    files_read = {found.source.on_disk for found in survey.found.values() if found.source.kind == "file"}
    if known:
        keep_as_private_as(index, files_read, unlocked=bool(settings.get("password")))
    with writing(index) as db, ExitStack() as stack:
        stack.callback(close_archive)
        # Whenever the run is killed, every document has a source that leads the next run to it.
        with transaction(db):
            save_roots(db, merge_roots(known, named))
        updater = _Updater(db, stored, survey, gone, set(named), settings)
        # Before anything is forgotten, so that a file that was only renamed need not be read.
        waiting = updater.reuse_what_is_held()
        sizes = {found.source.size for found in waiting}
        moved = [document.place for document in survey.deleted if document.version.size in sizes]
        for place in [found.place for found in waiting] + moved:
            restore_recognised(db, place.path, recognised)
        for document in gone:
            with transaction(db):
                delete_document(db, document.place.path)
        with transaction(db):
            if gone or len(staying) < len(known):
                drop_deleted_terms(db)
            save_roots(db, [root for root in roots if root.key not in deleted])
        if forget:
            rewrite(db)
        updater.read(waiting, recognised)
        files = [updater.failures.get(one.file, one.outcome) for one in list_documents(db)]
    unreachable = [document.file for document in survey.unreachable + updater.unreachable]
    return Update(
        files,
        read=[found.place.file for found in waiting],
        forgotten=[document.file for document in gone],
        unreachable=unreachable,
        missing=[root.name for root in roots if survey.is_out_of_reach(root)],
    )


def _known(index: Path) -> tuple[list[Root], list[StoredDocument]]:
    with reading(index) as db:
        return load_roots(db), list_documents(db)


class _Updater:
    def __init__(
        self,
        db: sqlite3.Connection,
        stored: list[StoredDocument],
        survey: Survey,
        gone: list[StoredDocument],
        named: set[Root],
        settings: Settings,
    ) -> None:
        self._db, self._survey, self._named, self._settings = db, survey, named, settings
        self._ocr = settings.get("ocr", "auto")
        self._stored = {document.place.path: document for document in stored}
        self._gone = {document.file: document.place.path for document in gone}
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

    def read(self, waiting: list[Found], recognised: Path) -> None:
        for encoding in dict.fromkeys([found.root.encoding for found in waiting] or [None]):
            group = [found for found in waiting if found.root.encoding == encoding]
            batch = Batch([], **(self._settings | {"encoding": encoding}))
            folder = None if self._settings.get("cluster") else str(recognised)
            batch.options = replace(batch.options, prose="all", recognised=folder)
            batch.sources = [replace(found.source, file=found.place.file) for found in group]
            by_file = {found.place.file: found for found in group}
            for burst in _in_bursts(batch.run(make_entry, IndexedDocument, ordered=False)):
                with transaction(self._db):
                    for outcome, entry in burst:
                        self._keep(by_file[outcome.file], outcome, entry)

    def _keep(self, found: Found, outcome: Outcome, entry: IndexedDocument) -> None:
        if outcome.failed and self._holds_the_same_file(found):
            self.failures[outcome.file] = outcome
        else:
            self._put(found, outcome, entry, None if outcome.failed else _digest(found.source))

    def _is_current(self, old: StoredDocument, found: Found) -> bool:
        if old.version not in [_version(found, ocr) for ocr in _AT_LEAST[self._ocr]] or (
            found.source.kind == "url" and found.root in self._named
        ):
            return False
        if old.outcome.reason == NEEDS_TESSERACT and self._ocr != "off":
            from tablesift.readers.paged.sources.raster.recognition.tesseract import find_program

            return not find_program()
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
        version = _version(found, self._ocr)
        same = "size = ? AND encoding IS ? AND extractor = ? AND digest IS NOT NULL AND reason != ?"
        values = (version.size, version.encoding, version.extractor, NEEDS_TESSERACT)
        may_have_twin = self._db.execute(f"SELECT 1 FROM documents WHERE {same} LIMIT 1", values).fetchall()
        if not may_have_twin or not (digest := _digest(found.source)):
            return False
        with transaction(self._db):
            query = f"SELECT id FROM documents WHERE {same} AND digest = ? LIMIT 1"
            twins = self._db.execute(query, [*values, digest]).fetchall()
            for (twin,) in twins:
                self._put(
                    found, list_documents(self._db, "id = ?", twin)[0].outcome, load_entry(self._db, twin), digest
                )
        return bool(twins)

    def _put(self, found: Found, outcome: Outcome, entry: IndexedDocument, digest: bytes | None) -> None:
        if namesake := self._gone.get(found.place.file):
            delete_document(self._db, namesake)
        put_document(self._db, found.place, _version(found, self._ocr), digest, outcome, entry)


def _in_bursts(results: Iterator[T]) -> Iterator[list[T]]:
    """A commit for each small file would cost more than reading it."""
    burst: list[T] = []
    due = 0.0
    try:
        for result in results:
            burst.append(result)
            if time.monotonic() >= due:
                yield burst
                burst, due = [], time.monotonic() + _SECONDS_A_COMMIT
    except StoppedError:
        yield burst
        raise
    yield burst


def _version(found: Found, ocr: Ocr) -> Version:
    source = found.source
    encoding = None if source.path.suffix.lower() in PAGED_SUFFIXES else found.root.encoding
    suffix = f" ocr {ocr}" if ocr != "auto" and source.path.suffix.lower() in PAGED_SUFFIXES else ""
    return Version(source.size, source.modified, encoding, fingerprint() + suffix)


def _is_there(source: Source) -> bool:
    """A folder may list a file that cannot be looked at, such as a link to a drive that is away."""
    return source.kind == "url" or bool(source.size or source.modified)


def _digest(source: Source) -> bytes | None:
    """None if the file changed meanwhile."""
    digest = content_digest(source) if source.kind == "file" else None
    try:
        stat = source.on_disk.stat()
    except OSError:
        return None
    return digest if stat.st_mtime_ns == source.modified and (source.member or stat.st_size == source.size) else None
