"""What is done with one document, wherever that happens."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct, msgpack

from tablesift import readers
from tablesift.batch.sources import Source
from tablesift.model import Document, ReadOptions, UnreadableError
from tablesift.outcome import outcome_of
from tablesift.rules.match import clues_for, select
from tablesift.rules.model import RuleSet, Selection


def read_source(source: Source, options: ReadOptions, rules: RuleSet | None, scans: Sequence[bytes] = ()) -> Document:
    """With at least the tables that the rules could take."""
    clues = clues_for(rules)
    if source.kind == "index":
        from tablesift.index.stored import load_document

        return load_document(source.path, source.file, clues)
    if source.kind == "url":
        return readers.read_url(source.file, options, clues)
    return readers.read_document(source.path, options, clues, scans=scans, file=source.file)


class Job(Struct, frozen=True):
    """Results are encoded where they are made, so that the parent process has little to do."""

    options: ReadOptions
    rules: RuleSet | None
    step: Callable[[Selection], Any]

    def process(self, source: Source, scans: Sequence[bytes] = ()) -> bytes:
        return self._encode(select(read_source(source, self.options, self.rules, scans), self.rules))

    def failure(self, source: Source, error: UnreadableError) -> bytes:
        return self._encode(Selection(Document(file=source.file, status=error.status, reason=error.reason)))

    def count_pages(self, source: Source) -> int:
        """0 for anything but a readable PDF."""
        if not readers.is_pdf(source.path):
            return 0
        from tablesift.readers.pdf import count_pages

        try:
            return count_pages(source.path, self.options)
        except (UnreadableError, OSError):
            return 0

    def scan(self, source: Source, indexes: range) -> bytes:
        from tablesift.readers.pdf import scan_pages

        return scan_pages(source.path, self.options, clues_for(self.rules), indexes)

    def _encode(self, selection: Selection) -> bytes:
        return msgpack.encode((outcome_of(selection), self.step(selection)))
