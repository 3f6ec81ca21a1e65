"""What is done with one document, wherever that happens."""

import pickle
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Raw, Struct, field, msgpack
from msgspec.structs import astuple, replace

from tablesift import readers
from tablesift.batch.correcting import source_digest
from tablesift.batch.sources import Source
from tablesift.core.corrections import Corrections, Fit, Result
from tablesift.core.errors import UnreadableError
from tablesift.core.messages import Language, current_language, speaking
from tablesift.core.model import Document, ReadOptions, Table
from tablesift.core.outcome import Outcome, outcome_of
from tablesift.core.rules import RuleSet, Selection
from tablesift.rules.match import clues_for, select

T = TypeVar("T")
_Result = tuple[Outcome, Sequence[bytes], Any]
"""With the earlier parts, compressed, and what the step made of the last."""

_CELLS_A_PART = 20_000


def read_source(
    source: Source, options: ReadOptions, rules: RuleSet | None, first_pass: Path | None = None, packed: bool = False
) -> Document:
    """With at least the tables that the rules could take."""
    clues, options = clues_for(rules), _for_rules(options, rules)
    if source.kind == "index":
        from tablesift.storage.documents import load_document

        return load_document(source.path, source.file, clues)
    if source.kind == "url":
        return readers.read_url(source.file, options, clues, packed)
    with source.as_file(options.password) as path:
        return readers.read_document(path, options, clues, first_pass, source.file, packed)


def _for_rules(options: ReadOptions, rules: RuleSet | None) -> ReadOptions:
    """OCR finds wanted pages by their headings and labels, so a rule that looks for anything else needs it all."""
    if rules is None or options.prose == "all":
        return options
    groups = clues.cell_texts if (clues := clues_for(rules)) else ()
    seeks_figure = any(not any(map(str.isalpha, text)) for group in groups for text in group)
    seeks_prose = any(rule.page_text for rule in rules.rules) or not rules.rules  # a file of facts alone
    return replace(options, prose="all" if seeks_figure or seeks_prose else "wanted pages", seeks_cells=bool(groups))


def select_source(
    source: Source,
    options: ReadOptions,
    rules: RuleSet | None,
    corrections: Corrections | None = None,
    packed: bool = False,
) -> Selection:
    """What the rules take from it, after the user's corrections."""
    return _select(source, options, rules, _fits(source, corrections), None, packed)


def _fits(source: Source, corrections: Corrections | None) -> list[Fit]:
    if not (corrections and corrections.entries):
        return []
    from tablesift.corrections import corrections_for

    return corrections_for(corrections, source.file, source_digest(source))


def _select(
    source: Source, options: ReadOptions, rules: RuleSet | None, fits: list[Fit], first_pass: Path | None, packed: bool
) -> Selection:
    if not fits:
        return select(read_source(source, options, rules, first_pass, packed), rules)
    from tablesift.corrections import select_corrected

    # Words alone name a place only among all the tables, and a misfit may be for one that the rules skip.
    if all(fit.correction.point or fit.correction.variable for fit in fits):
        selection = select_corrected(read_source(source, options, rules, first_pass), rules, fits)
        if not clues_for(rules) or all(fit.result is not Result.MISFIT for fit in selection.document.corrections):
            return selection
    return select_corrected(read_source(source, _for_rules(options, rules), None), rules, fits)


class Job(Struct, frozen=True, dict=True):
    """Results are encoded where they are made, so that the parent process has little to do."""

    options: ReadOptions
    rules: RuleSet | None
    step: Callable[[Selection], Any]
    in_parts: bool = False
    """Whether the step may get a long document's tables in several selections."""
    packed: bool = False
    """Whether it takes large tables with their cells packed, as it must to get them in parts."""
    corrections: Corrections | None = None
    language: Language = field(default_factory=current_language)

    def __reduce__(self) -> tuple[Callable[[bytes], "Job"], tuple[bytes]]:
        """It goes with every call to a worker, but is pickled and unpickled only once: rules can be large."""
        return _unpickled_job, (self._pickled,)

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(astuple(self))

    @property
    def _reading(self) -> ReadOptions:
        return _for_rules(self.options, self.rules)

    def process(self, source: Source, first_pass: Path | None = None) -> bytes:
        # The document is let go before the result is copied into its bytes.
        return msgpack.encode(self._process(source, first_pass))

    def _process(self, source: Source, first_pass: Path | None) -> _Result:
        # A rule that takes the first or the only match must see all tables at once.
        is_divisible = not self.rules or all(rule.take == "all" for rule in self.rules.rules)
        fits = _fits(source, self.corrections)
        if self.in_parts and is_divisible and not fits and source.kind == "file":
            with (
                source.as_file(self.options.password) as path,
                readers.read_lazily(path, self._reading, clues_for(self.rules), first_pass, source.file) as lazy,
            ):
                return self._process_in_parts(*lazy)
        return self._result(_select(source, self.options, self.rules, fits, first_pass, self.packed))

    def failure(self, source: Source, error: UnreadableError) -> bytes:
        document = Document(file=source.file, status=error.status, reason=error.reason)
        return msgpack.encode(self._result(Selection(document)))

    def count_pages(self, source: Source) -> int:
        """0 for anything but a readable PDF that is a file of its own."""
        if source.member or not readers.is_pdf(source.path):
            return 0
        from tablesift.readers.paged import count_pages

        try:
            return count_pages(source.path, self.options)
        except (UnreadableError, OSError):
            return 0

    def summarise(self, source: Source, share: slice, folder: Path) -> OSError | None:
        """Gives the error if the folder cannot be written to, which is no fault of the document."""
        from tablesift.readers.paged import summarise_pages

        try:
            summarise_pages(source.path, self._reading, clues_for(self.rules), share, folder)
        except OSError as error:
            return error
        return None

    def find_scanned(self, source: Source) -> list[int]:
        from tablesift.readers.paged import find_scanned

        return find_scanned(source.path, self.options)

    def recognise(self, source: Source, indexes: list[int]) -> None:
        from tablesift.readers.paged import recognise_pages

        recognise_pages(source.path, self._reading, clues_for(self.rules), indexes)

    def _process_in_parts(self, document: Document, tables: Iterator[Table]) -> _Result:
        part: list[Table] = []
        earlier: list[bytes] = []
        outcome, cells = None, 0
        for table in tables:
            if cells > _CELLS_A_PART:
                # The steps may need the page texts, but rules take pages in the last part only.
                taken = select(Document(file=document.file, tables=tuple(part)), self.rules).document.tables
                selection = Selection(replace(document, tables=taken))
                earlier.append(zlib.compress(msgpack.encode(self._step(selection)), level=1))
                outcome, part, cells = outcome_of(selection, outcome), [], 0
            part.append(table)
            cells += len(table.cells)
        return self._result(select(replace(document, tables=tuple(part)), self.rules), outcome, earlier)

    def _result(self, selection: Selection, so_far: Outcome | None = None, earlier: Sequence[bytes] = ()) -> _Result:
        return outcome_of(selection, so_far), earlier, self._step(selection)

    def _step(self, selection: Selection) -> Any:
        with speaking(self.language):
            return self.step(selection)


@lru_cache(maxsize=1)
def _unpickled_job(fields: bytes) -> Job:
    return Job(*pickle.loads(fields))


def decode_result(result: bytes, part_type: type[T]) -> tuple[Outcome, Iterator[T]]:
    """What the step made of each part of the document; a part is unpacked only when its turn comes."""
    outcome, earlier, last = msgpack.decode(result, type=tuple[Outcome, list[bytes], Raw])
    return outcome, _decode_parts(earlier, [last], msgpack.Decoder(part_type))


def _decode_parts(earlier: list[bytes], last: list[Raw], decoder: "msgpack.Decoder[T]") -> Iterator[T]:
    yield from map(decoder.decode, map(zlib.decompress, earlier))
    yield decoder.decode(last.pop())  # It keeps all the bytes of the result alive, and may be large.
